#include "converters/jobs/convert.h"

#include "converters/export/export.h"
#include "converters/jobs/convert_plan.h"
#include "converters/jobs/input.h"
#include "converters/jobs/load_model.h"
#include "converters/jobs/save_model.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

void addLinkedSkeleton(Model& model, Input& source, Job& job) {
    if (model.skeleton || !model.mesh || model.mesh->skeleton.empty()) return;
    model.skeleton = loadLinkedSkeleton(model.mesh->skeleton, source.resources, job);
    if (model.skeleton) return;
    job.diagnostics.warning(
        "ref/missing-skeleton", {source.file},
        fmt::format("the skeleton '{}' was not found, so the output has no skin", model.mesh->skeleton),
        "add its folder with -I");
}

}  // namespace

void addConvertOptions(OptionList& list, ConvertOptions& options) {
    using enum OutputKind;
    list.choice<OutputKind>("--to", options.to,
                            {{"binary", Binary}, {"xml", Xml}, {"gltf", Gltf}, {"glb", Glb}, {"obj", Obj}},
                            "The type of outputs that -o does not name");
    list.value("--ogre", "VERSION", options.engine, "The engine to write for, 1.0 to 14 (default 14)");
    list.choice<ByteOrder>("--endian", options.order, {{"little", ByteOrder::Little}, {"big", ByteOrder::Big}},
                           "The byte order of binary outputs (default little)");
    list.flag("--force", options.force, "Replace files that are already there");
    list.list("-I,--include", "PATH", options.searchPaths, "Where else to find textures, skeletons and inputs").path();
    addImportOptions(list, options.import);
    addFontOptions(list, options.font);
}

void runConvert(Job& job, const std::string& input, const std::string& output, const ConvertOptions& options) {
    const std::string path = convertOutputPath(input, output, options);
    const SaveOptions save{.engine = options.engine.value_or(EngineVersion{}),
                           .order = options.order.value_or(ByteOrder::Little),
                           .ifExists = output.empty() && !options.force ? IfExists::Refuse : IfExists::Replace,
                           .replaceTextures = options.force};
    if (extensionOf(path) == ".fontdef")
        return buildFont(job, Input(job, input, options.searchPaths), path, options.font, save);
    if (save.engine < EngineVersion{1, 0, 0})
        failUsage("meshes and skeletons can be written for OGRE 1.0 and later only");
    const std::optional<ExportFormat> exported = exportFormatOf(path);
    if (!exported && !isOgreOutput(path)) {
        failUsage(fmt::format("the extension of {} names no type that convert writes", path),
                  "use .mesh, .skeleton, .xml, .gltf, .glb, .obj or .fontdef; a folder's name ends in a slash");
    }

    Input source(job, input, options.searchPaths);
    LoadedModel loaded =
        loadModel(source.contents, source.file, modelName(path), options.import, source.resources, job);
    if (exported && exported != ExportFormat::Obj) addLinkedSkeleton(loaded.model, source, job);
    if (exported) return saveExported(loaded.model, source.file, path, save, source.resources, job);
    saveModel(std::move(loaded.model), source.file, path, save, job);
}

}  // namespace ogrecook
