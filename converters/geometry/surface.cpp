#include "converters/geometry/surface.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "converters/geometry/buffers.h"
#include "converters/geometry/groups.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/triangles.h"
#include "formats/base/parallel.h"

namespace ogrecook {

MeshPoints::MeshPoints(const Mesh& mesh) {
    if (mesh.sharedVertices) positions = readPositions(*mesh.sharedVertices);
    for (const SubMesh& subMesh : mesh.subMeshes) {
        subMeshStarts.push_back(subMesh.vertices ? positions.size() : 0);
        if (subMesh.vertices) append(positions, readPositions(*subMesh.vertices));
    }
}

std::vector<uint32_t> surfaceTriangles(const Mesh& mesh, const MeshPoints& points, size_t level) {
    std::vector<uint32_t> corners;
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        std::vector<uint32_t> more = triangleList(mesh, mesh.subMeshes[index], level);
        for (uint32_t& vertex : more) vertex += points.subMeshStarts[index];
        append(corners, std::move(more));
    }
    return corners;
}

void forEachEdge(std::span<const uint32_t> corners, size_t pointCount,
                 const std::function<void(std::span<const uint32_t>)>& visit) {
    const Groups byLowEnd(corners.size(), pointCount,
                          [&](uint32_t corner) { return std::min(corners[corner], corners[nextCorner(corner)]); });
    parallelRanges(pointCount, kVerticesPerTask, [&](size_t begin, size_t end) {
        std::vector<uint64_t> keys;  // the high end, then the half-edge
        std::vector<uint32_t> halfEdges;
        for (size_t point = begin; point < end; ++point) {
            keys.clear();
            for (const uint32_t corner : byLowEnd[point]) {
                keys.push_back(uint64_t{std::max(corners[corner], corners[nextCorner(corner)])} << 32 | corner);
            }
            std::sort(keys.begin(), keys.end());
            for (size_t i = 0; i < keys.size(); ++i) {
                halfEdges.push_back(static_cast<uint32_t>(keys[i]));
                if (i + 1 < keys.size() && keys[i + 1] >> 32 == keys[i] >> 32) continue;
                visit(halfEdges);
                halfEdges.clear();
            }
        }
    });
}

Vec3 faceNormal(std::span<const Vec3> positions, const uint32_t* corners) {
    const Vec3 origin = positions[corners[0]];
    return glm::cross(positions[corners[1]] - origin, positions[corners[2]] - origin);
}

Vec3 cornerAngles(Vec3 a, Vec3 b, Vec3 c) {
    // Abramowitz and Stegun 4.4.45: quicker than std::acos, and the same in every C library.
    const auto angleOf = [](float cosine) {
        const float x = std::min(std::abs(cosine), 1.0F);
        const float angle = std::sqrt(1 - x) * (1.5707288F + x * (-0.2121144F + x * (0.0742610F - x * 0.0187293F)));
        return cosine < 0 ? kPi - angle : angle;
    };
    const Vec3 ab = unitOrZero(b - a);
    const Vec3 bc = unitOrZero(c - b);
    const Vec3 ca = unitOrZero(a - c);
    return {angleOf(-glm::dot(ca, ab)), angleOf(-glm::dot(ab, bc)), angleOf(-glm::dot(bc, ca))};
}

}  // namespace ogrecook
