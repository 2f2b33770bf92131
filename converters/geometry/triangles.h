#pragma once

#include <span>

#include "formats/mesh/mesh.h"

namespace ogrecook {

// Lists, strips and fans; not patches, nor anything with adjacency.
bool drawsTriangles(Operation operation);

// Three indices for each triangle that is drawn, all wound like the first. Nothing for other operations.
std::vector<uint32_t> triangleList(Operation operation, std::span<const uint32_t> indices);

// The same for a submesh at a level (0 is full detail), whether or not it has indices.
std::vector<uint32_t> triangleList(const Mesh& mesh, const SubMesh& subMesh, size_t level = 0);

// Gives indices to a submesh that draws its vertices in order.
void spellOutIndices(SubMesh& subMesh, uint32_t vertexCount);

// Makes an indexed list, at every level, of each submesh that draws triangles. The triangles without area that join
// strips are left out.
void makeTriangleLists(Mesh& mesh);

// Turns every triangle over, at every level.
void reverseWinding(Mesh& mesh);

}  // namespace ogrecook
