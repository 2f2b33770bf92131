#pragma once

#include <span>
#include <vector>

#include "formats/base/math.h"

namespace ogrecook {

// Answers how far points are from a set of triangles. The positions must outlive it.
class SurfaceDistance {
public:
    SurfaceDistance(std::span<const Vec3> positions, std::span<const uint32_t> corners);

    // For each point: the distance, or one that is no less and at most `share` of the greatest. Not having to find the
    // nearest triangle of the near points saves most of the time. Infinite where there are no triangles.
    std::vector<float> from(std::span<const Vec3> points, float share = 0) const;
    float fromFarthest(std::span<const Vec3> points) const;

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

    void searchBox(size_t depth, size_t box, Search& search) const;

    std::span<const Vec3> positions_;
    std::vector<uint32_t> corners_;         // neighbours together
    std::vector<std::vector<Box>> layers_;  // the first boxes runs of triangles, each next runs of boxes
};

}  // namespace ogrecook
