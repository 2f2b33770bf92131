#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/base/math.h"

namespace ogrecook {

// A larger mesh is reduced in tiles first, where pins do not hold.
constexpr size_t kMostTrianglesUntiled = 32768;

// Collapses edges of a triangle list with meshoptimizer, until the count is reached or its estimate of the error would
// exceed `mostError`. Vertices with the same bits for a position are the two sides of a seam, which does not open.
// The `pinned` vertices stay.
std::vector<uint32_t> reduceTriangles(const std::vector<Vec3>& positions, std::vector<uint32_t> corners,
                                      size_t triangleCount, float mostError, std::span<const uint32_t> pinned);

}  // namespace ogrecook
