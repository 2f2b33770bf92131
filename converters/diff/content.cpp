#include "converters/diff/content.h"

#include <fmt/core.h>

#include <algorithm>

namespace ogrecook {

size_t AttributeValues::rowOf(uint32_t vertex) const {
    const auto found = std::lower_bound(vertices->begin(), vertices->end(), vertex);
    return found == vertices->end() || *found != vertex ? vertices->size() : found - vertices->begin();
}

Content& Content::add(std::string childLabel, std::string_view childText) {
    return children.emplace_back(Content{.label = std::move(childLabel), .text = std::string(childText)});
}

Content& Content::add(std::string childLabel, std::span<const float> childNumbers, size_t childWidth) {
    Content& child = add(std::move(childLabel));
    child.numbers.assign(childNumbers.begin(), childNumbers.end());
    child.width = childWidth;
    return child;
}

Content& Content::addNamed(std::string_view kind, std::string_view name) {
    return add(name.empty() ? std::string(kind) : fmt::format("{} '{}'", kind, name));
}

AttributeValues weightsAttribute(std::vector<BoneWeight> weights, size_t vertexCount) {
    // The engine uses four. Weights past this many are summed into the last, so that they still tell.
    constexpr size_t kMostCompared = 16;
    std::erase_if(weights, [](const BoneWeight& each) { return each.weight == 0; });
    const auto precedes = [](const BoneWeight& a, const BoneWeight& b) {
        return std::pair(a.vertex, a.bone) < std::pair(b.vertex, b.bone);
    };
    if (!std::ranges::is_sorted(weights, precedes)) std::ranges::stable_sort(weights, precedes);
    std::vector<size_t> counts(vertexCount);
    size_t most = 0;
    for (const BoneWeight& each : weights) most = std::max(most, ++counts[each.vertex]);
    most = std::min(most, kMostCompared);

    AttributeValues attribute{"weights", 2 * most, std::vector<float>(2 * most * vertexCount)};
    std::ranges::fill(counts, 0);
    for (const BoneWeight& each : weights) {
        const size_t slot = 2 * (each.vertex * most + std::min(counts[each.vertex]++, most - 1));
        attribute.values[slot] += each.bone;
        attribute.values[slot + 1] += each.weight;
    }
    return attribute;
}

}  // namespace ogrecook
