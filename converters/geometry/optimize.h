#pragma once

#include "converters/geometry/vertex_set.h"

namespace ogrecook {

enum class CacheEffort {
    Quick,     // for a first-in, first-out cache of 16 vertices or more
    Thorough,  // for any hardware, in three times as long
};

// Welds exact duplicates, drops unused vertices, orders triangles for the vertex cache and vertices for fetching,
// and narrows the indices. Every primitive is kept, and starts at the same corner. Edge lists are left stale.
void optimizeMesh(Mesh& mesh, CacheEffort effort = CacheEffort::Quick);

// The same for a submesh that has its own vertices and is not part of a mesh yet.
void optimizeSubMesh(SubMesh& subMesh, CacheEffort effort = CacheEffort::Quick);

// Reorders the triangles of the set's lists, at every level, and nothing else.
void orderForVertexCache(const VertexSet& set, CacheEffort effort);

// Makes the index lists use the first of each group of equal vertices. The others stay, unused.
void weldIndices(const VertexSet& set);

// Keeps the order of the rest. Edge lists are left stale.
void dropUnusedVertices(const VertexSet& set);

// Vertices transformed for each triangle, given a first-in, first-out cache of 16.
float cacheMissesPerTriangle(const Mesh& mesh);

}  // namespace ogrecook
