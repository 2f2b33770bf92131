#include "converters/import/gltf_animation.h"

#include <algorithm>
#include <cmath>

#include "converters/import/names.h"
#include "converters/import/straight_keys.h"
#include "formats/archive/resources.h"
#include "formats/base/base64.h"
#include "formats/base/byte_reader.h"
#include "formats/base/paths.h"
#include "formats/gltf/glb.h"

namespace ogrecook {
namespace {

const Value& itemAt(const Value& list, const Value& index) {
    static const Value kNone;
    const auto at = static_cast<uint64_t>(index.integer());
    return index.kind() == Value::Kind::Integer && at < list.items().size() ? list.items()[at] : kNone;
}

// Returns whether a name stood twice.
bool nameNodesApart(Value& document) {
    UniqueNames names;
    Value nodes = Value::array();
    bool repeats = false;
    for (Value node : document["nodes"].items()) {
        const std::string own = node["name"].text();
        const std::string name = names.claim(own.empty() ? fmt::format("nodes[{}]", nodes.items().size()) : own);
        repeats = repeats || (!own.empty() && name != own);
        node.set("name", name);
        nodes.push(std::move(node));
    }
    document.set("nodes", std::move(nodes));
    return repeats;
}

// Assimp takes all keys for straight ones, of floats.
bool isMisread(const Value& document, const Value& sampler) {
    const std::string& interpolation = sampler["interpolation"].text();
    return interpolation == "STEP" || interpolation == "CUBICSPLINE" ||
           itemAt(document["accessors"], sampler["output"])["componentType"].integer() !=
               static_cast<int>(GltfComponent::Float);
}

bool hasMisreadKeys(const Value& document) {
    return std::ranges::any_of(document["animations"].items(), [&](const Value& animation) {
        return std::ranges::any_of(animation["samplers"].items(),
                                   [&](const Value& sampler) { return isMisread(document, sampler); });
    });
}

// Integers stand for -1 to 1, or 0 to 1.
float readComponent(ByteReader& reader, int64_t type) {
    switch (static_cast<GltfComponent>(type)) {
        case GltfComponent::Int8: return std::max(reader.read<int8_t>() / 127.0F, -1.0F);
        case GltfComponent::UInt8: return reader.read<uint8_t>() / 255.0F;
        case GltfComponent::Int16: return std::max(reader.read<int16_t>() / 32767.0F, -1.0F);
        case GltfComponent::UInt16: return reader.read<uint16_t>() / 65535.0F;
        default: return reader.read<float>();
    }
}

AssimpCurve* curveOf(AssimpAnimation& animation, const std::string& node, const std::string& path) {
    if (path == "weights") {
        const auto track = std::ranges::find(animation.morphTracks, node, &AssimpMorphTrack::owner);
        return track == animation.morphTracks.end() ? nullptr : &track->weights;
    }
    const auto track = std::ranges::find(animation.nodeTracks, node, &AssimpNodeTrack::node);
    if (track == animation.nodeTracks.end()) return nullptr;
    return path == "translation" ? &track->position : path == "rotation" ? &track->rotation : &track->scale;
}

}  // namespace

GltfAnimation::GltfAnimation(const ImportSource& source) : file_(source.path), contents_(source.contents) {
    if (!extensionOf(file_).starts_with(".gl")) return;
    const std::optional<GlbChunks> glb = splitGlb(contents_);
    const std::string_view json = glb ? glb->json.text() : contents_.text();
    if (json.find("\"animations\"") == std::string_view::npos && json.find("\"skins\"") == std::string_view::npos)
        return;
    if (!glb && json.starts_with("glTF")) return;  // version 1

    Value document = parseJson(json, file_);
    if (document["nodes"].kind() != Value::Kind::Array) return;
    if (!nameNodesApart(document) && !hasMisreadKeys(document)) return;
    document_ = std::move(document);
    std::string mended = toJson(document_);
    if (glb) {
        binaryChunk_ = glb->data;
        mended = glbHead(std::move(mended), binaryChunk_.size(), file_).append(binaryChunk_.text());
    }
    contents_ = Blob::from(std::move(mended));
}

const Blob& GltfAnimation::buffer(int64_t index, Resources& resources) {
    const auto [entry, isNew] = buffers_.try_emplace(index, binaryChunk_);
    const std::string& uri = itemAt(document_["buffers"], index)["uri"].text();
    if (!isNew || uri.empty()) return entry->second;
    if (uri.starts_with("data:")) {
        entry->second = Blob::from(decodeBase64(std::string_view(uri).substr(uri.find(',') + 1)));
    } else if (const std::optional<Resource> found = resources.find(withoutUriEscapes(uri))) {
        entry->second = resources.read(*found);
    }
    return entry->second;
}

std::vector<float> GltfAnimation::numbersOf(const Value& accessorIndex, Resources& resources) {
    const Value& accessor = itemAt(document_["accessors"], accessorIndex);
    const Value& view = itemAt(document_["bufferViews"], accessor["bufferView"]);
    if (view.isNull() || !accessor["sparse"].isNull()) return {};
    ByteReader reader(buffer(view["buffer"].integer(), resources).bytes(), file_);
    reader.describe("the keys of an animation");
    reader.skip(view["byteOffset"].integer());
    reader.skip(accessor["byteOffset"].integer());
    const std::string& shape = accessor["type"].text();
    const size_t width = shape == "VEC4" ? 4 : shape == "VEC3" ? 3 : 1;
    reader.require(accessor["count"].integer(), width);
    std::vector<float> numbers(accessor["count"].integer() * width);
    const int64_t type = accessor["componentType"].integer();
    for (float& number : numbers) number = readComponent(reader, type);
    return numbers;
}

void GltfAnimation::mendCurves(AssimpScene& scene, Resources& resources) {
    const std::vector<Value>& animations = document_["animations"].items();
    for (size_t index = 0; index < std::min(animations.size(), scene.animations.size()); ++index) {
        for (const Value& channel : animations[index]["channels"].items()) {
            const Value& sampler = itemAt(animations[index]["samplers"], channel["sampler"]);
            const std::string& node = itemAt(document_["nodes"], channel["target"]["node"])["name"].text();
            AssimpCurve* curve = curveOf(scene.animations[index], node, channel["target"]["path"].text());
            if (curve == nullptr || !isMisread(document_, sampler)) continue;
            const std::string& interpolation = sampler["interpolation"].text();
            const bool isSpline = interpolation == "CUBICSPLINE";
            const std::vector<float> times = numbersOf(sampler["input"], resources);
            AssimpCurve stored{{times.begin(), times.end()}, numbersOf(sampler["output"], resources)};
            const bool isSound = std::ranges::all_of(times, [](float time) { return std::isfinite(time); }) &&
                                 stored.values.size() == times.size() * curve->width() * (isSpline ? 3 : 1);
            // Assimp has spelt a sparse accessor out, which will do for all but a spline's tangents.
            if (isSound && !times.empty()) *curve = isSpline ? straightenSpline(stored) : std::move(stored);
            if (interpolation == "STEP") *curve = straightenSteps(*curve);
        }
    }
}

}  // namespace ogrecook
