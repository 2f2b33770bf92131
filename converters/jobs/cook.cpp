#include "converters/jobs/cook.h"

#include "converters/jobs/cook_inputs.h"
#include "converters/jobs/load_model.h"
#include "formats/base/paths.h"

namespace ogrecook {

void addCookOptions(OptionList& list, CookOptions& options) {
    list.list("-I,--include", "PATH", options.searchPaths,
              "A folder, zip, pk3 or resources.cfg in which to look for what the input refers to")
        .path();
    list.flag("--allow-missing", options.pack.allowMissing,
              "Put a chequered placeholder in the place of a missing mesh, material or texture");
    list.flag("--compress", options.compress, "Compress the pack with zstd, for shipping");
    list.choice<TextureEncoding>("--texture-format", options.pack.textureEncoding,
                                 {{"rgba", TextureEncoding::Plain},
                                  {"bc", TextureEncoding::Blocks},
                                  {"bc1", TextureEncoding::Bc1},
                                  {"bc3", TextureEncoding::Bc3}},
                                 "How to store textures; bc is BC1 where opaque, else BC3 (default: rgba)");
    list.positive<uint32_t>("--max-texture-size", "PIXELS", options.pack.maxTextureSize,
                            "Halve larger textures until they fit");
    list.choice<bool>("--short-tracks", options.pack.shortTracksLoop, {{"loop", true}, {"hold", false}},
                      "An animation track that ends before its clip goes on toward its first key, as up to OGRE 13.3, "
                      "or holds its last, as since (default: loop)");
    list.list("--name", "NAME", options.names,
              "Which material, overlay, font or particle system of a script to preview");
    list.flag("--force", options.force, "Replace a pack that is already beside the input");
    addImportOptions(list, options.import);
    addWorldOptions(list, options.world);
}

std::string cookOutputPath(const std::string& input, const std::string& output, std::string_view map) {
    if (isOneFileOutput(output)) return output;
    // An input that is looked up has no folder of its own.
    const std::string_view folder = output.empty() && isFile(input) ? folderOf(input) : output;
    return joinPath(folder, fmt::format("{}.pack", map.empty() ? modelName(input) : stemOf(map)));
}

void runCook(Job& job, const std::string& input, const std::string& output, const CookOptions& options) {
    const std::string path = cookOutputPath(input, output, options.world.mapName);
    if (extensionOf(path) != ".pack")
        failUsage(fmt::format("'{}' is no name for a pack", path), "end it in .pack, or in a slash for a folder");

    Input source(job, input, worldSearchPaths(job, input, options.searchPaths));
    PackBuilder builder(source.resources, job.diagnostics, options.pack, [&](const Resource& file) {
        return loadModel(source.resources.read(file), file.file, modelName(file.path), options.import, source.resources,
                         job)
            .model;
    });
    cookInput({job, source, builder, options});
    if (job.diagnostics.hasErrors()) return;
    builder.finish();

    ByteSink& sink = job.outputs.open(path, output.empty() && !options.force ? IfExists::Refuse : IfExists::Replace);
    for (const ByteSpan piece :
         builder.writer.finish(options.compress ? pack::Compression::Zstd : pack::Compression::None))
        sink.append(piece);
}

std::vector<Cooking> planCookings(const std::vector<std::string>& operands, const std::string& output,
                                  const CookOptions& options) {
    std::vector<Cooking> plan;
    const bool cooksEveryMap = options.world.mapName.empty() && !isOneFileOutput(output);
    for (const std::string& operand : operands) {
        if (isFolder(operand)) {
            failUsage(fmt::format("'{}' is a folder, and a pack is cooked from a file", operand),
                      fmt::format("name the files, as in {}", joinPath(operand, "*.mesh")));
        }
        const std::vector<std::string> maps = cooksEveryMap ? mapsInArchive(operand) : std::vector<std::string>();
        if (maps.empty()) plan.push_back({operand, output, options});
        for (const std::string& map : maps)
            plan.emplace_back(Cooking{operand, output, options}).options.world.mapName = map;
    }

    std::map<std::string, std::string_view> inputByPath;
    for (const Cooking& each : plan) {
        const std::string path = cookOutputPath(each.input, each.output, each.options.world.mapName);
        const auto [earlier, isNew] = inputByPath.emplace(absolutePath(path), each.input);
        if (!isNew)
            failUsage(fmt::format("'{}' and '{}' would both become '{}'", earlier->second, each.input, path),
                      "give -o a folder, ending in a slash, and cook inputs of one name in separate calls");
    }
    return plan;
}

}  // namespace ogrecook
