#pragma once

// Generated meshes and skeletons, for tests and benchmarks.

#include "formats/mesh/mesh_file.h"
#include "formats/skeleton/skeleton_file.h"

namespace ogrecook::testing {

// One buffer of the given elements, laid out in order, with values that differ from vertex to vertex.
VertexData sampleVertices(uint32_t count, std::initializer_list<std::pair<Semantic, ElementType>> elements);

// A few vertices with everything that the format has, but for what OGRE 1.12's tools cannot take.
Mesh sampleMesh();
Skeleton sampleSkeleton();

// A rolling, textured sheet of 2 * cells * cells triangles, with two weights a vertex.
Mesh skinnedSheet(uint32_t cells);
// Branching bones, each with a track of `keys` keys in each animation.
Skeleton animatedSkeleton(uint16_t bones, uint32_t animations, uint32_t keys);

Blob meshBytes(const Mesh& mesh, MeshVersion version = MeshVersion::V1_100, ByteOrder order = ByteOrder::Little);
Blob skeletonBytes(const Skeleton& skeleton, SkeletonVersion version = SkeletonVersion::V1_80,
                   ByteOrder order = ByteOrder::Little);

}  // namespace ogrecook::testing
