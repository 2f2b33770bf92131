#pragma once

#include "formats/mesh/mesh.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

struct KeyCounts {
    size_t before = 0;
    size_t after = 0;
};

// Removes the keys that linear interpolation between the others reproduces to within the tolerance: in the model's
// units, radians, scale factor and pose influence. A track keeps its first and last key. One that never moves its
// bone goes altogether.
KeyCounts reduceKeys(Skeleton& skeleton, float tolerance);
KeyCounts reduceKeys(Mesh& mesh, float tolerance);

// Removes only what no interpolation can miss, splines included: the middle of a run of equal keys, and the tracks
// of bones that no animation moves.
void dropRepeatedKeys(Skeleton& skeleton);

}  // namespace ogrecook
