#pragma once

// Where OGRE 14 puts a mesh's vertices, worked out with none of the product's code.

#include "formats/mesh/mesh.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook::testing {

// A position for each index of each submesh.
std::vector<Vec3> restCorners(const Mesh& mesh);
// The same, skinned at a time of an animation that exists.
std::vector<Vec3> posedCorners(const Mesh& mesh, const Skeleton& skeleton, std::string_view animation, float time);

// The furthest that a point of either set is from the other set.
float gapBetween(const std::vector<Vec3>& a, const std::vector<Vec3>& b);

}  // namespace ogrecook::testing
