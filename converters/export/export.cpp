#include "converters/export/export.h"

#include "converters/export/gltf.h"
#include "converters/export/obj.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

void noteWhatIsLeftOut(const Model& model, ExportFormat format, const std::string& source, Diagnostics& diagnostics) {
    std::vector<std::string_view> lost;
    if (model.mesh && !model.mesh->lods.empty()) lost.emplace_back("LOD levels");
    if (format == ExportFormat::Obj) {
        if (model.mesh && !model.mesh->skeleton.empty()) lost.emplace_back("the skeleton");
        if (model.mesh && !(model.mesh->poses.empty() && model.mesh->animations.empty())) {
            lost.emplace_back("poses and morphs");
        }
    } else if (model.skeleton && !model.skeleton->links.empty()) {
        lost.emplace_back("the animations of linked skeletons");
    }
    if (!lost.empty()) diagnostics.note("export/left-out", {source}, "left out: " + join(lost, ", "));
}

}  // namespace

std::optional<ExportFormat> exportFormatOf(std::string_view path) {
    const std::string extension = extensionOf(path);
    if (extension == ".gltf") return ExportFormat::Gltf;
    if (extension == ".glb") return ExportFormat::Glb;
    if (extension == ".obj") return ExportFormat::Obj;
    return std::nullopt;
}

std::vector<EmbeddedTexture> exportModel(const Model& model, const std::string& source, const ExportTarget& target,
                                         Resources& resources, Job& job) {
    ExportScene scene{std::string(stemOf(target.path)), source};
    if (model.mesh) scene.pieces = splitIntoPieces(*model.mesh, source, job.diagnostics);
    scene.skeleton = model.skeleton ? &*model.skeleton : nullptr;
    if (scene.pieces.empty() && (!scene.skeleton || target.format == ExportFormat::Obj)) {
        fail("output/wrong-type", {source}, fmt::format("it holds nothing that {} could hold", target.path));
    }
    findMaterials(scene, model, resources, job.diagnostics);
    noteWhatIsLeftOut(model, target.format, source, job.diagnostics);

    ByteSink& sink = job.outputs.open(target.path, target.ifExists);
    if (target.format != ExportFormat::Obj) {
        writeGltf(scene, target.format == ExportFormat::Glb, sink, job.diagnostics);
        return {};
    }
    const std::string library = objWord(scene.name) + ".mtl";
    writeObj(scene, library, sink);
    job.outputs.writeEditable(joinPath(folderOf(target.path), library), objMaterialLibrary(scene), job.diagnostics,
                              "#");
    return std::move(scene.textures);
}

}  // namespace ogrecook
