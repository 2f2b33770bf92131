#pragma once

#include "formats/mesh/mesh.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

// Scales, then turns, then moves.
struct ModelTransform {
    Vec3 scale{1};  // positive
    Mat3 turn{1};   // a rotation, or a rotation and a mirroring
    Vec3 translation{0};

    bool operator==(const ModelTransform&) const = default;

    Mat3 linear() const;
    bool mirrors() const;
};

// Moves positions, normals, tangents, poses, morph keys, extremes and bounds. Mirrored triangles keep facing
// outward, and LOD distances grow with the mesh. Edge lists are left stale.
void transformMesh(Mesh& mesh, const ModelTransform& transform);

// Makes the skeleton fit a mesh that was given the same transform. Bones keep their scale. Where the turn only swaps
// and flips axes, each bone's own axes are swapped alike, so attached objects that are given that turn still fit.
void transformSkeleton(Skeleton& skeleton, const ModelTransform& transform);

// Whether every animated pose comes out as the old one transformed. Bones cannot shear, so it does not where an
// uneven scale meets a rotation: the transform's with a key's, or a key's with the transform's.
bool animationFollowsExactly(const Skeleton& skeleton, const ModelTransform& transform);

}  // namespace ogrecook
