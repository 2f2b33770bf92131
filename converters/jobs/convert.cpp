#include "converters/jobs/convert.h"

#include "converters/export/export.h"
#include "converters/jobs/condition_job.h"
#include "converters/jobs/convert_plan.h"
#include "converters/jobs/input.h"
#include "converters/jobs/save_model.h"
#include "formats/base/paths.h"

namespace ogrecook {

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
    addConditionOptions(list, options.condition);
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
    if (!exported && !isOgreOutput(path) && options.to != OutputKind::Binary) {
        failUsage(fmt::format("the extension of {} names no type that convert writes", path),
                  "use .mesh, .skeleton, .xml, .gltf, .glb, .obj or .fontdef; a folder's name ends in a slash");
    }

    Input source(job, input, options.searchPaths);
    Model model = loadConditioned(job, source, path, options, exported && exported != ExportFormat::Obj);
    if (exported) return saveExported(model, source.file, path, save, source.resources, job);
    saveModel(std::move(model), source.file, path, save, job);
}

}  // namespace ogrecook
