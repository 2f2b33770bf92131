#pragma once

// Taking a mesh apart and putting meshes together. All of these leave edge lists stale.

#include <functional>

#include "formats/mesh/mesh.h"

namespace ogrecook {

// With their names, poses and tracks, and the shared vertices that only they used.
void removeSubMeshes(Mesh& mesh, const std::function<bool(size_t index)>& unwanted);

// With the influences that name them.
void removePoses(Mesh& mesh, const std::function<bool(const Pose&)>& unwanted);

// Gives each submesh its own copy of the shared vertices that it uses, and of their poses and tracks.
void unshareVertices(Mesh& mesh);

// Appends the other's submeshes, poses and tracks. Animations of one name become one, and a submesh's name that is
// taken gets a number. The meshes must have as many LOD levels.
void appendMesh(Mesh& mesh, Mesh other);

}  // namespace ogrecook
