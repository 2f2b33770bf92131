#include "converters/import/import.h"

#include <algorithm>

#include "converters/geometry/buffers.h"
#include "converters/import/clips.h"
#include "converters/import/importers.h"
#include "converters/model/describe.h"
#include "converters/model/number_audit.h"
#include "formats/3ds/scene.h"
#include "formats/base/paths.h"
#include "formats/milkshape/document.h"

namespace ogrecook {
namespace {

constexpr std::array<std::string_view, 21> kAssimpExtensions{
    ".3mf", ".ac",  ".ase", ".b3d",     ".dae", ".dxf", ".fbx", ".glb", ".gltf", ".iqm", ".lwo",
    ".lxo", ".md2", ".md3", ".md5mesh", ".obj", ".off", ".ply", ".smd", ".stl",  ".x"};

std::optional<SourceFormat> formatByExtension(std::string_view path) {
    const std::string extension = extensionOf(path);
    if (extension == ".3ds") return SourceFormat::ThreeDs;
    if (extension == ".ms3d") return SourceFormat::MilkshapeBinary;
    if (std::ranges::find(kAssimpExtensions, extension) != kAssimpExtensions.end()) return SourceFormat::Assimp;
    return std::nullopt;
}

Model runImporter(const ImportSource& source, const ImportOptions& options, Resources& resources, Job& job,
                  Value& facts) {
    Import import{source, options, options.clips, resources, job.diagnostics};
    if (!options.splitFile.empty()) {
        const std::vector<ClipRange> more = parseSplitFile(job.read(options.splitFile).text(), options.splitFile);
        import.ranges.insert(import.ranges.end(), more.begin(), more.end());
    }
    Model model = source.format == SourceFormat::ThreeDs  ? importThreeDs(import, facts)
                  : source.format == SourceFormat::Assimp ? importThroughAssimp(import, facts)
                                                          : importMilkshape(import, facts);
    if (model.mesh && model.skeleton) model.mesh->skeleton = source.name + ".skeleton";
    if (model.mesh && !model.mesh->poses.empty()) arrangeBuffers(*model.mesh);
    return model;
}

}  // namespace

void addImportOptions(OptionList& list, ImportOptions& options) {
    list.custom(
            "--clip", "NAME=FIRST-LAST",
            [&options](std::string_view text) { options.clips.push_back(parseClipOption(text)); },
            "Cut these frames of an imported timeline into an animation")
        .repeated();
    list.value("--split", "FILE", options.splitFile, "Cut by a file of FIRST,LAST,NAME lines").path();
    list.positive<float>("--fps", "RATE", options.framesPerSecond,
                         "Frames a second, where a source stores no rate (3DS: 30, others: 24)");
}

std::optional<SourceFormat> recogniseSource(std::string_view path, ByteSpan contents) {
    if (threeds::isScene(contents)) return SourceFormat::ThreeDs;
    if (milkshape::isBinary(contents)) return SourceFormat::MilkshapeBinary;
    if (milkshape::isAscii(contents)) return SourceFormat::MilkshapeAscii;
    return formatByExtension(path);
}

bool hasSourceExtension(std::string_view path) { return formatByExtension(path) || extensionOf(path) == ".txt"; }

Model importModel(const ImportSource& source, const ImportOptions& options, Resources& resources, Job& job) {
    Value facts = Value::object();
    Model model = runImporter(source, options, resources, job, facts);
    if (!model.mesh && !model.skeleton) fail("import/empty", {source.path}, "the file has neither faces nor joints");
    requireFiniteNumbers(model, source.path);
    return model;
}

Value describeSource(const ImportSource& source, Resources& resources, Job& job) {
    Value facts = Value::object({{"type", "model"}});
    const Model model = runImporter(source, {}, resources, job, facts);
    if (model.mesh) describeMesh(*model.mesh, facts);
    if (model.skeleton) describeSkeleton(*model.skeleton, facts.set("skeleton", Value::object()));
    Value& textures = facts.set("textures", Value::array());
    for (const EmbeddedTexture& texture : model.textures) textures.push(texture.name);
    return facts;
}

}  // namespace ogrecook
