#pragma once

#include <span>
#include <vector>

#include "formats/base/math.h"

namespace ogrecook {

// Answers how far points are from a set of triangles. The positions must outlive it.
class SurfaceDistance {
public:
    SurfaceDistance(std::span<const Vec3> positions, std::span<const uint32_t> corners);

    // The distance to the nearest triangle, or to any that is no farther than `nearEnough`. Infinite without triangles.
    float from(Vec3 point, float nearEnough = 0) const;
    // The greatest distance of any of the points.
    float fromFarthest(std::span<const Vec3> points) const;

private:
    struct Box {
        Vec3 minimum;
        Vec3 maximum;

        float squaredDistance(Vec3 point) const;
    };

    void search(size_t depth, size_t node, Vec3 point, float enough, float& best) const;

    std::span<const Vec3> positions_;
    std::vector<uint32_t> corners_;         // along a space-filling curve
    std::vector<std::vector<Box>> layers_;  // the first boxes runs of triangles, each next runs of boxes
};

}  // namespace ogrecook
