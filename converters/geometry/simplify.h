#pragma once

#include "converters/geometry/groups.h"
#include "converters/geometry/surface.h"

namespace ogrecook {

// A mesh made ready for meshoptimizer's simplifier. All submeshes are simplified as one surface, so detail goes
// where it matters least, and both sides of a texture seam or of a border between submeshes move as one. Creases
// are no seams here, or a faceted model could not be simplified at all.
class Simplifier {
public:
    // Three wedges each. A wedge is the vertices of one submesh that differ in nothing but normal and tangent.
    using Triangles = std::vector<uint32_t>;

    // The mesh's triangles must be indexed lists. It must outlive this, with its vertices unchanged.
    explicit Simplifier(Mesh& mesh);

    const Triangles& fullDetail() const { return fullDetail_; }

    // Stops at the count, or before the simplifier's own estimate of the error exceeds `mostError`.
    Triangles reduce(const Triangles& from, size_t triangleCount, float mostError,
                     std::span<const uint32_t> pinned = {}) const;

    struct Deviation {
        float greatest = 0;
        std::vector<uint32_t> outliers;  // the wedges that are more than half as far, if there are only a few
    };
    // How far the full mesh's vertices lie from these triangles. Looks at no more than `mostVertices`.
    Deviation deviationOf(const Triangles& triangles, size_t mostVertices) const;

    // The indices for each submesh. Each corner takes its wedge's vertex whose normal suits the triangle best.
    std::vector<std::vector<uint32_t>> toIndices(const Triangles& triangles) const;

private:
    struct Wedge {
        uint32_t subMesh = 0;
        uint32_t point = 0;
    };

    uint32_t bestPoint(const uint32_t* triangle, uint32_t wedge) const;

    MeshPoints points_;
    std::vector<Vec3> normals_;                     // by point; empty where no wedge has a choice
    Groups alike_{0, 0, [](size_t) { return 0; }};  // the points of a wedge, by the first of them
    std::vector<Wedge> wedges_;
    std::vector<Vec3> positions_;  // by wedge
    Triangles fullDetail_;
};

}  // namespace ogrecook
