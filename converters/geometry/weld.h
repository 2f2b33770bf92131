#pragma once

// Finding what is exactly equal. Each function gives, for every item, the first item equal to it.

#include "converters/geometry/vertex_set.h"

namespace ogrecook {

// Equal in every byte of every buffer, and in weights, pose offsets and morph keys.
std::vector<uint32_t> firstEqualVertices(const VertexSet& set);

// Negative zero equals zero.
std::vector<uint32_t> firstEqualPositions(std::span<const Vec3> positions);

}  // namespace ogrecook
