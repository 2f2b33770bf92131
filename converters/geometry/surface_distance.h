#pragma once

#include <span>
#include <vector>

#include "formats/base/math.h"

namespace ogrecook {

// Answers how far points are from a set of triangles. The positions must outlive it.
class SurfaceDistance {
public:
    SurfaceDistance(std::span<const Vec3> positions, std::span<const uint32_t> corners);

    // Infinite where there are no triangles.
    float from(Vec3 point) const { return fromFarthest({&point, 1}); }
    // The greatest distance of any of the points.
    float fromFarthest(std::span<const Vec3> points) const;
    // Which of the points are farther than this.
    std::vector<uint32_t> beyond(std::span<const Vec3> points, float distance) const;

private:
    struct Box {
        Vec3 minimum;
        Vec3 maximum;

        float squaredDistance(Vec3 point) const;
    };

    // Distances are squared.
    struct Search {
        Vec3 point{0};
        float nearEnough = 0;
        float best = 0;
        size_t bestBox = 0;  // of the first layer
    };

    void searchFrom(Vec3 point, Search& search) const;
    void searchBox(size_t depth, size_t box, Search& search) const;

    std::span<const Vec3> positions_;
    std::vector<uint32_t> corners_;         // along a space-filling curve
    std::vector<std::vector<Box>> layers_;  // the first boxes runs of triangles, each next runs of boxes
};

}  // namespace ogrecook
