#include "converters/geometry/placed_triangles.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

namespace ogrecook {

std::vector<PlacedTriangle> placeTriangles(std::span<const Vec3> positions, std::span<const uint32_t> corners) {
    std::vector<PlacedTriangle> triangles;
    triangles.reserve(corners.size() / 3);
    for (uint32_t corner = 0; corner < corners.size(); corner += 3) {
        const Vec3 sum = positions[corners[corner]] + positions[corners[corner + 1]] + positions[corners[corner + 2]];
        triangles.push_back({std::isfinite(sum.x + sum.y + sum.z) ? sum : Vec3(0), corner});
    }
    return triangles;
}

std::vector<uint32_t> cornersOfPlaced(std::span<const PlacedTriangle> triangles, std::span<const uint32_t> corners) {
    std::vector<uint32_t> result(3 * triangles.size());
    for (size_t i = 0; i < triangles.size(); ++i) std::copy_n(&corners[triangles[i].firstCorner], 3, &result[3 * i]);
    return result;
}

Spread widestSpread(std::span<const PlacedTriangle> triangles) {
    constexpr size_t kSamples = 128;
    Vec3 minimum = triangles[0].place;
    Vec3 maximum = minimum;
    for (size_t i = 0; i < triangles.size(); i += triangles.size() / kSamples + 1) {
        minimum = glm::min(minimum, triangles[i].place);
        maximum = glm::max(maximum, triangles[i].place);
    }
    const Vec3 extent = maximum - minimum;
    const int axis = extent.x >= std::max(extent.y, extent.z) ? 0 : extent.y >= extent.z ? 1 : 2;
    return {axis, minimum[axis], maximum[axis]};
}

}  // namespace ogrecook
