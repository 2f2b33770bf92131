#include "converters/jobs/info.h"

#include "converters/jobs/input.h"
#include "converters/jobs/load_model.h"
#include "converters/model/describe.h"
#include "converters/quake3/inspect.h"
#include "formats/base/paths.h"
#include "formats/image/decode.h"
#include "formats/pack/describe.h"

namespace ogrecook {
namespace {

Value describeOgreModel(const LoadedModel& loaded) {
    Value facts = Value::object({{"type", loaded.model.mesh ? "mesh" : "skeleton"}});
    facts.set("encoding", loaded.format == ModelFormat::Xml ? "xml"
                          : loaded.order == ByteOrder::Big  ? "big-endian"
                                                            : "little-endian");
    if (loaded.format != ModelFormat::Xml) facts.set("version", loaded.version);
    if (loaded.model.mesh) describeMesh(*loaded.model.mesh, facts);
    if (loaded.model.skeleton) describeSkeleton(*loaded.model.skeleton, facts);
    return facts;
}

Value describePicture(const Input& input) {
    constexpr std::array<std::string_view, 5> kChannelNames{"grey", "grey and alpha", "alpha", "rgb", "rgba"};
    const ImageInfo image = describeImage(input.contents.bytes(), input.file);
    return Value::object({{"type", "image"},
                          {"format", formatName(image.format)},
                          {"width", image.width},
                          {"height", image.height},
                          {"channels", kChannelNames.at(static_cast<size_t>(image.channels))},
                          {"bits_per_channel", image.bitsPerChannel},
                          {"faces", image.faces},
                          {"levels", image.levels}});
}

Value describeInput(Input& input, Job& job) {
    const ByteSpan bytes = input.contents.bytes();
    if (pack::looksLikePack(bytes) || extensionOf(input.file) == ".pack")
        return pack::describePack(pack::Pack(input.contents, input.file));
    if (extensionOf(input.file) == ".bsp") return quake3::describeMap(bytes, input.file, job.diagnostics);
    if (hasImageExtension(input.file)) return describePicture(input);
    const std::string name(modelName(input.file));
    if (recogniseModel(input.file, bytes) == ModelFormat::Foreign) {
        return describeSource({*recogniseSource(input.file, bytes), input.file, input.contents, name}, input.resources,
                              job);
    }
    return describeOgreModel(loadModel(input.contents, input.file, name, {}, input.resources, job));
}

}  // namespace

Value runInfo(Job& job, const std::string& input, const std::vector<std::string>& searchPaths) {
    Input source(job, input, searchPaths);
    Value facts = Value::object({{"file", source.file}, {"bytes", source.contents.size()}});
    const Value described = describeInput(source, job);
    for (const auto& [key, value] : described.members()) facts.set(key, value);
    return facts;
}

}  // namespace ogrecook
