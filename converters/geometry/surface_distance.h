#pragma once

#include <span>
#include <vector>

#include "formats/base/lanes.h"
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
    struct FourBoxes {
        Vec3Lanes minimum;
        Vec3Lanes maximum;
    };

    // Distances are squared.
    struct Search {
        Vec3Lanes point{};
        float nearEnough = 0;
        float best = 0;
        size_t bestRun = 0;
    };

    void searchTriangles(size_t run, Search& search) const;
    void searchBoxes(size_t depth, size_t node, Search& search) const;

    std::span<const Vec3> positions_;
    std::vector<uint32_t> corners_;               // neighbours together, in runs of four triangles
    std::vector<std::vector<FourBoxes>> layers_;  // a box of the first holds a run, and of each next four boxes
};

}  // namespace ogrecook
