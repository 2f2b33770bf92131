#pragma once

// For sorting triangles by where they are.

#include <span>
#include <vector>

#include "formats/base/math.h"

namespace ogrecook {

struct PlacedTriangle {
    Vec3 place;  // the sum of its corners; the origin if that is not finite
    uint32_t firstCorner;
};

std::vector<PlacedTriangle> placeTriangles(std::span<const Vec3> positions, std::span<const uint32_t> corners);
std::vector<uint32_t> cornersOfPlaced(std::span<const PlacedTriangle> triangles, std::span<const uint32_t> corners);

struct Spread {
    int axis = 0;
    float low = 0;
    float high = 0;
};

// Going by a sample. There must be a triangle.
Spread widestSpread(std::span<const PlacedTriangle> triangles);

}  // namespace ogrecook
