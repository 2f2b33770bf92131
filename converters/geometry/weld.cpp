#include "converters/geometry/weld.h"

#include <algorithm>
#include <bit>

#include "converters/geometry/buffers.h"
#include "formats/base/hash.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

template <class HashOf, class Equal>
std::vector<uint32_t> firstEqualItems(size_t count, HashOf hashOf, Equal equal) {
    // An entry holds its item's hash until the item is looked up, and then the result.
    std::vector<uint32_t> firsts(count);
    parallelRanges(count, kVerticesPerTask, [&](size_t begin, size_t end) {
        for (size_t item = begin; item < end; ++item) firsts[item] = static_cast<uint32_t>(hashOf(item));
    });

    // A slot holds an item's number in its low bits and part of its hash in the rest, which spares most comparisons.
    const size_t slotCount = std::bit_ceil(count + count / 2 + 1);
    const auto lowBits = static_cast<uint32_t>(slotCount - 1);
    std::vector<uint32_t> slots(slotCount, kNoVertex);
    constexpr size_t kLookAhead = 16;
    for (uint32_t item = 0; item < count; ++item) {
        if (item + kLookAhead < count) __builtin_prefetch(&slots[firsts[item + kLookAhead] & lowBits]);
        const uint32_t tag = firsts[item] & ~lowBits;
        uint32_t slot = firsts[item] & lowBits;
        while (slots[slot] != kNoVertex && !((slots[slot] & ~lowBits) == tag && equal(slots[slot] & lowBits, item))) {
            slot = (slot + 1) & lowBits;
        }
        if (slots[slot] == kNoVertex) slots[slot] = tag | item;
        firsts[item] = slots[slot] & lowBits;
    }
    return firsts;
}

template <class T>
uint64_t hashOfValue(const T& value, uint64_t seed) {
    return hash64(asBytes(std::span(&value, 1)), seed);
}

// For each vertex, 64 bits that stand for all that moves it, in whatever order that is listed.
std::vector<uint64_t> motionDigests(const VertexSet& set) {
    std::vector<uint64_t> digests(set.vertices->count);
    for (const BoneWeight& weight : set.vertices->weights) {
        digests[weight.vertex] += hashOfValue(weight.weight, weight.bone);
    }
    uint64_t seed = UINT16_MAX;
    for (const Pose* pose : set.poses) {
        ++seed;
        for (const PoseOffset& offset : pose->offsets) {
            digests[offset.vertex] += hashOfValue(std::array{offset.position, offset.normal}, seed);
        }
    }
    for (const MorphKey* key : set.morphKeys) {
        for (const std::vector<Vec3>* values : {&key->positions, &key->normals}) {
            ++seed;
            for (size_t i = 0; i < values->size(); ++i) digests[i] += hashOfValue((*values)[i], seed);
        }
    }
    return digests;
}

}  // namespace

std::vector<uint32_t> firstEqualVertices(const VertexSet& set) {
    std::vector<VertexBuffer> buffers = set.vertices->buffers;
    if (!set.vertices->weights.empty() || !set.poses.empty() || !set.morphKeys.empty()) {
        buffers.push_back({.stride = sizeof(uint64_t), .data = Blob::from(motionDigests(set))});
    }
    const auto bytesOf = [](const VertexBuffer& buffer, size_t vertex) {
        return buffer.data.bytes().subspan(vertex * buffer.stride, buffer.stride);
    };
    const auto hashOf = [&](size_t vertex) {
        uint64_t hash = 0;
        for (const VertexBuffer& buffer : buffers) hash = hash64(bytesOf(buffer, vertex), hash);
        return hash;
    };
    return firstEqualItems(set.vertices->count, hashOf, [&](size_t a, size_t b) {
        return std::ranges::all_of(buffers, [&](const VertexBuffer& buffer) {
            return asText(bytesOf(buffer, a)) == asText(bytesOf(buffer, b));
        });
    });
}

std::vector<uint32_t> firstEqualPositions(std::span<const Vec3> positions) {
    // Adding zero turns negative zero into zero. Comparing bits makes NaN equal itself.
    const auto bitsOf = [&](size_t vertex) {
        return std::bit_cast<std::array<uint32_t, 3>>(positions[vertex] + Vec3(0));
    };
    return firstEqualItems(
        positions.size(), [&](size_t vertex) { return hashOfValue(bitsOf(vertex), 0); },
        [&](size_t a, size_t b) { return bitsOf(a) == bitsOf(b); });
}

}  // namespace ogrecook
