#pragma once

// A mesh as one surface, across its seams and submeshes.

#include <functional>
#include <span>

#include "formats/base/unit_vector.h"
#include "formats/mesh/mesh.h"

namespace ogrecook {

// The positions of all vertex sets, one set after another. An index into them is called a point.
struct MeshPoints {
    explicit MeshPoints(const Mesh& mesh);

    std::vector<Vec3> positions;
    std::vector<uint32_t> subMeshStarts;  // where the set that each submesh draws begins
};

// The triangles of all submeshes at a level (0 is full detail), three points each.
std::vector<uint32_t> surfaceTriangles(const Mesh& mesh, const MeshPoints& points, size_t level = 0);

// In a triangle list, a corner also stands for the half-edge that leaves it.
constexpr uint32_t nextCorner(uint32_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

// Calls `visit` with the half-edges, in rising order, that run either way between each two points. It is called on
// several threads at once.
void forEachEdge(std::span<const uint32_t> corners, size_t pointCount,
                 const std::function<void(std::span<const uint32_t>)>& visit);

// Twice the triangle's area long.
Vec3 faceNormal(std::span<const Vec3> positions, const uint32_t* corners);

// A triangle's three angles in radians, to within 0.0002. As weights, they make a vertex's normal or tangent
// independent of how its faces are cut into triangles.
Vec3 cornerAngles(Vec3 a, Vec3 b, Vec3 c);

}  // namespace ogrecook
