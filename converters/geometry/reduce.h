#pragma once

#include <cstdint>
#include <vector>

#include "formats/base/math.h"

namespace ogrecook {

// Collapses edges of a triangle list with meshoptimizer, until the count is reached or its estimate of the error would
// exceed `mostError`. Vertices with the same bits for a position are the two sides of a seam, which does not open.
std::vector<uint32_t> reduceTriangles(const std::vector<Vec3>& positions, std::vector<uint32_t> corners,
                                      size_t triangleCount, float mostError);

}  // namespace ogrecook
