#pragma once

#include <span>
#include <vector>

#include "formats/base/math.h"

namespace ogrecook {

// Vertices split so that each has one normal.
struct SmoothedVertices {
    std::vector<uint32_t> sources;  // the given vertex that each stands for
    std::vector<Vec3> normals;
    std::vector<uint32_t> corners;  // three a triangle, as given, but counting in these vertices
};

// Normals by smoothing groups, weighted by angle. Faces are smoothed together where they meet and their masks share a
// bit, directly or through a third face there. They meet wherever their corners coincide, since exporters split
// vertices along texture seams. A face with no mask, or with the mask 0, is flat.
SmoothedVertices smoothByGroups(std::span<const Vec3> positions, std::vector<uint32_t> corners,
                                std::span<const uint32_t> masks);

}  // namespace ogrecook
