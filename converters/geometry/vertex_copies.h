#pragma once

#include <functional>
#include <utility>

#include "converters/geometry/groups.h"
#include "converters/geometry/vertex_set.h"

namespace ogrecook {

// The copies that are made of a set's vertices where their corners want different normals or tangents. The
// originals keep their numbers, and the copies follow them.
class VertexCopies {
public:
    explicit VertexCopies(size_t vertexCount) : sources_(countingUp(vertexCount)), next_(vertexCount, kNoVertex) {}

    // The original or a recent copy that `fits`, or else a new copy, whose number is the count so far.
    template <class Fits>
    uint32_t findOrAdd(uint32_t original, Fits fits) {
        uint32_t candidate = original;
        for (size_t tries = 0; candidate != kNoVertex && tries < kMostTries; ++tries) {
            if (fits(candidate)) return candidate;
            candidate = next_[candidate];
        }
        const auto copy = static_cast<uint32_t>(sources_.size());
        sources_.push_back(original);
        const uint32_t older = std::exchange(next_[original], copy);
        next_.push_back(older);
        return copy;
    }

    // Adds the copies to the set, whose lists at full detail must use them already. Each triangle of an LOD level
    // takes the copies that `suitability` rates highest for it.
    void applyTo(const VertexSet& set,
                 const std::function<float(const uint32_t* triangle, uint32_t vertex)>& suitability) const;

    // Keeps the tip of a cone of a million facets from taking quadratic time.
    static constexpr size_t kMostTries = 64;

private:
    std::vector<uint32_t> sources_;
    std::vector<uint32_t> next_;
};

}  // namespace ogrecook
