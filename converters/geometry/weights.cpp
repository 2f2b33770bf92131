#include "converters/geometry/weights.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "converters/geometry/buffers.h"
#include "converters/geometry/groups.h"
#include "converters/geometry/vertex_set.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// Of one vertex.
void keepStrongest(std::vector<BoneWeight>& weights, uint32_t most) {
    std::erase_if(weights, [](const BoneWeight& each) { return !(each.weight > 0 && std::isfinite(each.weight)); });
    std::ranges::sort(weights, {}, [](const BoneWeight& each) { return std::pair(each.bone, each.weight); });
    size_t distinct = 0;
    for (const BoneWeight& each : weights) {
        if (distinct > 0 && weights[distinct - 1].bone == each.bone) {
            weights[distinct - 1].weight += each.weight;
        } else {
            weights[distinct++] = each;
        }
    }
    weights.resize(distinct);
    std::ranges::sort(weights, {}, [](const BoneWeight& each) { return std::pair(-each.weight, each.bone); });
    weights.resize(std::min<size_t>(distinct, most));

    float sum = 0;
    for (const BoneWeight& each : weights) sum += each.weight;
    // Dividing by what is 1 but for rounding would change the last bits on every run.
    constexpr float kRounding = 1e-6F;
    if (std::abs(sum - 1) <= kRounding) return;
    for (BoneWeight& each : weights) each.weight /= sum;
}

class WeightsByVertex {
public:
    WeightsByVertex(std::span<const BoneWeight> all, uint32_t vertexCount)
        : all_(all), groups_(all.size(), vertexCount, [&](size_t i) { return all[i].vertex; }) {}

    template <class Take>
    void visitStrongest(size_t begin, size_t end, uint32_t most, const Take& take) const {
        std::vector<BoneWeight> own;
        for (size_t vertex = begin; vertex < end; ++vertex) {
            own.clear();
            for (const uint32_t i : groups_[vertex]) own.push_back(all_[i]);
            keepStrongest(own, most);
            take(vertex, own);
        }
    }

private:
    std::span<const BoneWeight> all_;
    Groups groups_;
};

// "vertex 3", or "vertices 3, 8, 9, 12, 20 and 7 more".
std::string namedVertices(const std::vector<uint32_t>& vertices) {
    constexpr size_t kMostNamed = 5;
    std::string text = vertices.size() == 1 ? "vertex" : "vertices";
    for (size_t i = 0; i < std::min(vertices.size(), kMostNamed); ++i) {
        text += fmt::format("{} {}", i == 0 ? "" : ",", vertices[i]);
    }
    return vertices.size() > kMostNamed ? fmt::format("{} and {} more", text, vertices.size() - kMostNamed) : text;
}

}  // namespace

void forEachLimitedVertex(std::span<const BoneWeight> weights, uint32_t vertexCount, uint32_t most,
                          const std::function<void(uint32_t, std::span<const BoneWeight>)>& take) {
    constexpr size_t kVerticesPerTask = 16384;
    const WeightsByVertex byVertex(weights, vertexCount);
    parallelRanges(vertexCount, kVerticesPerTask,
                   [&](size_t begin, size_t end) { byVertex.visitStrongest(begin, end, most, take); });
}

void limitWeights(VertexData& vertices, uint32_t most) {
    if (vertices.weights.empty()) return;
    const std::vector<BoneWeight> all = std::exchange(vertices.weights, {});
    vertices.weights.reserve(all.size());
    WeightsByVertex(all, vertices.count).visitStrongest(0, vertices.count, most, [&](size_t, const auto& own) {
        vertices.weights.insert(vertices.weights.end(), own.begin(), own.end());
    });
    // Some files also store the buffer that the engine compiles from the weights, which is now out of date.
    dropElements(vertices, [](const VertexElement& element) {
        return element.semantic == Semantic::BlendWeights || element.semantic == Semantic::BlendIndices;
    });
}

void reportOddWeights(Mesh& mesh, uint32_t most, const Place& place, Diagnostics& diagnostics) {
    for (const VertexSet& set : vertexSetsOf(mesh)) {
        if (set.vertices->weights.empty()) continue;
        std::vector<uint32_t> counts(set.vertices->count);
        for (const BoneWeight& each : set.vertices->weights) counts[each.vertex] += each.weight > 0 ? 1 : 0;
        std::vector<uint32_t> boneless;
        std::vector<uint32_t> crowded;
        for (uint32_t vertex = 0; vertex < counts.size(); ++vertex) {
            if (counts[vertex] == 0) boneless.push_back(vertex);
            if (counts[vertex] > most) crowded.push_back(vertex);
        }
        if (!boneless.empty()) {
            diagnostics.warning("weights/no-bone", place,
                                fmt::format("no bone moves {} of {}", namedVertices(boneless), set.description()),
                                "give each vertex a weight in the modelling program");
        }
        if (!crowded.empty()) {
            diagnostics.warning("weights/too-many", place,
                                fmt::format("more than {} move {} of {}: only the strongest count",
                                            counted(most, "bone"), namedVertices(crowded), set.description()));
        }
    }
}

}  // namespace ogrecook
