#include "formats/mesh/mesh_rules.h"

#include <algorithm>
#include <set>

namespace ogrecook {

std::string toString(Operation operation) {
    constexpr std::array<std::string_view, 6> kNames{"point_list",    "line_list",      "line_strip",
                                                     "triangle_list", "triangle_strip", "triangle_fan"};
    constexpr size_t kMostPatchPoints = 32;
    constexpr size_t kAdjacency = 64;
    const size_t index = static_cast<size_t>(operation) - 1;
    if (index < kNames.size()) return std::string(kNames[index]);
    if (index < kNames.size() + kMostPatchPoints) return fmt::format("patch_{}", index + 1 - kNames.size());
    // Points and fans have no form with adjacency.
    if (index > kAdjacency && index < kAdjacency + kNames.size() - 1)
        return fmt::format("{}_adj", kNames[index - kAdjacency]);
    return "";
}

std::optional<Operation> operationNamed(std::string_view name) {
    constexpr uint16_t kPastLastCode = 70;
    for (uint16_t code = 1; code < kPastLastCode && !name.empty(); ++code) {
        if (toString(static_cast<Operation>(code)) == name) return static_cast<Operation>(code);
    }
    return std::nullopt;
}

std::string declarationProblem(const VertexData& vertices) {
    if (vertices.elements.size() > kMostVertexElements || vertices.buffers.size() > kMostVertexElements) {
        return fmt::format("a vertex has more than {} elements or buffers", kMostVertexElements);
    }
    for (const VertexElement& element : vertices.elements) {
        const VertexBuffer* buffer = vertices.findBuffer(element.binding);
        const auto says = [&](std::string_view what) {
            return fmt::format("vertex element {} {} {}", toString(element.semantic), element.index, what);
        };
        if (buffer == nullptr) return says(fmt::format("is in buffer {}, which is missing", element.binding));
        if (element.offset + formatOf(element.type).size > buffer->stride) return says("ends past its vertex");
        if (vertices.findElement(element.semantic, element.index) != &element) return says("is declared twice");
    }
    for (const VertexBuffer& buffer : vertices.buffers) {
        if (vertices.findBuffer(buffer.binding) != &buffer)
            return fmt::format("buffer {} is given twice", buffer.binding);
        size_t declared = 0;
        for (const VertexElement& element : vertices.elements) {
            if (element.binding == buffer.binding) declared += formatOf(element.type).size;
        }
        if (declared != buffer.stride || declared == 0) {
            return fmt::format("buffer {} has {} bytes a vertex, and its elements make {}", buffer.binding,
                               buffer.stride, declared);
        }
    }
    if (vertices.count > 0 && vertices.findElement(Semantic::Position) == nullptr)
        return "the vertices have no positions";
    return "";
}

std::string outOfRange(std::string_view user, std::string_view thing, uint64_t index, uint64_t count) {
    if (count == 0) return fmt::format("{} uses {} {}, and there is none", user, thing, index);
    return fmt::format("{} uses {} {}, and the last is {}", user, thing, index, count - 1);
}

std::string missingTarget(uint16_t target) {
    if (target == 0) return "the shared vertices are animated, and there are none";
    return fmt::format("submesh {} is animated, and it does not exist or has no vertices of its own", target - 1);
}

std::string_view toString(LodStrategy strategy) {
    switch (strategy) {
        case LodStrategy::DistanceSphere: return "distance_sphere";
        case LodStrategy::DistanceBox: return "distance_box";
        case LodStrategy::PixelCount: return "pixel_count";
        case LodStrategy::ScreenRatioPixelCount: break;
    }
    return "screen_ratio_pixel_count";
}

LodStrategy lodStrategyNamed(std::string_view name, const std::function<Place()>& place, Diagnostics& diagnostics) {
    using enum LodStrategy;
    if (name == "Distance") return DistanceBox;
    if (name == "PixelCount") return PixelCount;
    for (const LodStrategy strategy : {DistanceSphere, DistanceBox, PixelCount, ScreenRatioPixelCount}) {
        if (name == toString(strategy)) return strategy;
    }
    if (name != "default") {
        diagnostics.warning("mesh/unknown-lod-strategy", place(),
                            fmt::format("the LOD strategy '{}' is unknown, and taken as distance_sphere", name));
    }
    return DistanceSphere;
}

void sortKeys(VertexTrack& track) {
    const auto earlier = [](const auto& a, const auto& b) { return a.time < b.time; };
    std::stable_sort(track.morphKeys.begin(), track.morphKeys.end(), earlier);
    std::stable_sort(track.poseKeys.begin(), track.poseKeys.end(), earlier);
}

std::string animationProblem(const Mesh& mesh) {
    std::set<std::string_view> names;
    for (const VertexAnimation& animation : mesh.animations) {
        if (!names.insert(animation.name).second) return fmt::format("two animations are named '{}'", animation.name);
        std::set<uint16_t> targets;
        for (const VertexTrack& track : animation.tracks) {
            if (targets.insert(track.target).second) continue;
            return fmt::format("animation '{}' has two tracks for the same vertices", animation.name);
        }
    }
    return "";
}

}  // namespace ogrecook
