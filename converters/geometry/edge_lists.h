#pragma once

#include "formats/mesh/mesh.h"

namespace ogrecook {

// On loading, the engine takes the edge list's Nth set of own vertices to be submesh N's. That is wrong where a
// submesh that uses the shared vertices comes before one that has its own; unshareVertices() mends it.
bool canHoldEdgeLists(const Mesh& mesh);

// Replaces the edge lists of every level with those that the engine's own builder would make. A mesh without
// triangles gets none.
void buildEdgeLists(Mesh& mesh);

}  // namespace ogrecook
