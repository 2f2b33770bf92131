#include "converters/export/gltf_document.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "formats/base/diagnostic.h"

#include "formats/base/base64.h"

namespace ogrecook {
namespace {

constexpr std::string_view kDataUri = "data:application/octet-stream;base64,";

}  // namespace

size_t GltfDocument::add(const std::string& array, Value item) {
    Value& items = arrays_.try_emplace(array, Value::array()).first->second;
    items.push(std::move(item));
    return items.items().size() - 1;
}

size_t GltfDocument::count(const std::string& array) const {
    const auto found = arrays_.find(array);
    return found == arrays_.end() ? 0 : found->second.items().size();
}

size_t GltfDocument::addView(Blob data, Use use) {
    Value view = Value::object({{"buffer", 0}, {"byteOffset", bufferSize_}, {"byteLength", data.size()}});
    if (use != Use::Other) view.set("target", static_cast<int>(use));
    bufferSize_ += data.size() + gltfPadding(data.size());
    views_.push_back(std::move(data));
    return add("bufferViews", std::move(view));
}

Value GltfDocument::accessor(Blob data, size_t count, std::string_view type, Use use, GltfComponent component) {
    return Value::object({{"bufferView", addView(std::move(data), use)},
                          {"componentType", static_cast<int>(component)},
                          {"count", count},
                          {"type", type}});
}

size_t GltfDocument::addPositions(std::vector<Vec3> positions) {
    Vec3 minimum = positions.front();
    Vec3 maximum = positions.front();
    for (const Vec3& position : positions) {
        minimum = glm::min(minimum, position);
        maximum = glm::max(maximum, position);
    }
    const size_t count = positions.size();
    Value described = accessor(Blob::from(std::move(positions)), count, "VEC3", Use::Vertices, GltfComponent::Float);
    described.set("min", gltfNumbers(minimum));
    described.set("max", gltfNumbers(maximum));
    return add("accessors", std::move(described));
}

size_t GltfDocument::addTimes(std::vector<float> times) {
    Value described = accessor(Blob::from(times), times.size(), "SCALAR", Use::Other, GltfComponent::Float);
    described.set("min", Value::array({times.front()}));
    described.set("max", Value::array({times.back()}));
    return add("accessors", std::move(described));
}

void GltfDocument::addChannel(const std::string& animation, size_t node, std::string_view path, size_t times,
                              size_t values) {
    auto found = std::ranges::find(animations_, animation, &Animation::name);
    if (found == animations_.end()) found = animations_.insert(found, {animation});
    found->channels.push(Value::object(
        {{"sampler", found->samplers.items().size()}, {"target", Value::object({{"node", node}, {"path", path}})}}));
    found->samplers.push(Value::object({{"input", times}, {"output", values}, {"interpolation", "LINEAR"}}));
}

Value GltfDocument::takeValue(bool binary) {
    Value root =
        Value::object({{"asset", Value::object({{"version", "2.0"}, {"generator", "ogrecook"}})}, {"scene", 0}});
    if (usesUnlit) root.set("extensionsUsed", Value::array({"KHR_materials_unlit"}));
    for (auto& [name, items] : arrays_) root.set(name, std::move(items));
    if (!animations_.empty()) {
        Value& list = root.set("animations", Value::array());
        for (const Animation& each : animations_) {
            list.push(Value::object({{"name", each.name}, {"channels", each.channels}, {"samplers", each.samplers}}));
        }
    }
    Value buffer = Value::object({{"byteLength", bufferSize_}});
    if (!binary) buffer.set("uri", kDataUri);
    root.set("buffers", Value::array({buffer}));
    return root;
}

void GltfDocument::writeBuffer(ByteSink& sink) const {
    constexpr std::array<uint8_t, gltfPadding(1)> kZeros{};
    for (const Blob& view : views_) {
        sink.append(view.bytes());
        if (gltfPadding(view.size()) > 0) sink.append(ByteSpan(kZeros).first(gltfPadding(view.size())));
    }
}

void GltfDocument::write(bool binary, ByteSink& sink, const std::string& source) && {
    std::string json = toJson(takeValue(binary));
    if (!binary) {
        // The data is spliced in, which spares the JSON library copying and checking it. The buffer comes last.
        const size_t dataAt = json.rfind(kDataUri) + kDataUri.size();
        MemorySink buffer;
        buffer.bytes.reserve(bufferSize_);
        writeBuffer(buffer);
        sink.append(asBytes(json).first(dataAt));
        sink.append(asBytes(encodeBase64(buffer.bytes)));
        sink.append(asBytes(json).subspan(dataAt));
        return;
    }

    sink.append(asBytes(glbHead(std::move(json), bufferSize_, source)));
    writeBuffer(sink);
}

}  // namespace ogrecook
