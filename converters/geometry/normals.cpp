#include "converters/geometry/normals.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "converters/geometry/buffers.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/surface.h"
#include "converters/geometry/triangles.h"
#include "converters/geometry/vertex_copies.h"
#include "converters/geometry/weld.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

constexpr Vec3 kNormalOfNoFace{0, 1, 0};

// For each half-edge, the one across from it, if their faces are within the angle. Of several, it is one that has
// the very same vertices, or else the most nearly level.
std::vector<uint32_t> smoothNeighbours(std::span<const uint32_t> corners, std::span<const Vec3> positions,
                                       const std::vector<Vec3>& faces, float creaseDegrees) {
    // A little slack puts right angles on the smooth side of 90 degrees, whatever the rounding. The two sides of a
    // sheet are never joined, since their normals would cancel.
    constexpr float kSlack = 1e-5F;
    constexpr float kBackToBack = -0.999F;
    const float leastCosine = std::max(std::cos(glm::radians(creaseDegrees)) - kSlack, kBackToBack);
    const std::vector<uint32_t> welded = gathered(firstEqualPositions(positions), corners);
    std::vector<uint32_t> neighbours(welded.size(), kNoVertex);
    forEachEdge(welded, positions.size(), [&](std::span<const uint32_t> halfEdges) {
        const std::span candidates = halfEdges.first(std::min(halfEdges.size(), VertexCopies::kMostTries));
        for (const uint32_t halfEdge : halfEdges) {
            std::pair best(false, leastCosine);
            for (const uint32_t other : candidates) {
                const float cosine = glm::dot(faces[halfEdge / 3], faces[other / 3]);
                const bool haveArea = faces[halfEdge / 3] != Vec3(0) && faces[other / 3] != Vec3(0);
                const std::pair merit(corners[other] == corners[nextCorner(halfEdge)], cosine);
                if (welded[other] == welded[halfEdge] || !haveArea || cosine < leastCosine || merit < best) continue;
                best = merit;
                neighbours[halfEdge] = other;
            }
        }
    });
    return neighbours;
}

// A fan is the corners around one point that smooth edges join. They share a normal.
class SmoothFans {
public:
    SmoothFans(const Mesh& mesh, const MeshPoints& points, float creaseDegrees)
        : corners_(surfaceTriangles(mesh, points)), fans_(countingUp(corners_.size())) {
        std::vector<Vec3> faces(corners_.size() / 3);
        parallelRanges(faces.size(), kVerticesPerTask, [&](size_t begin, size_t end) {
            for (size_t i = begin; i < end; ++i) faces[i] = unitOrZero(faceNormal(points.positions, &corners_[3 * i]));
        });
        const std::vector<uint32_t> across = smoothNeighbours(corners_, points.positions, faces, creaseDegrees);
        for (uint32_t corner = 0; corner < corners_.size(); ++corner) {
            if (across[corner] == kNoVertex) continue;
            join(corner, nextCorner(across[corner]));
            if (across[across[corner]] != corner) join(nextCorner(corner), across[corner]);
        }
        // Each corner points to an earlier one, which has its fan's number by then.
        for (uint32_t corner = 0; corner < fans_.size(); ++corner) {
            fans_[corner] = fans_[corner] == corner ? count_++ : fans_[fans_[corner]];
        }
    }

    uint32_t fanOf(size_t corner) const { return fans_[corner]; }

    // By fan; zero for one that has no area.
    std::vector<Vec3> normals(std::span<const Vec3> positions) const {
        std::vector<Vec3> sums(count_, Vec3(0));
        for (size_t corner = 0; corner < corners_.size(); corner += 3) {
            const uint32_t* triangle = &corners_[corner];
            const Vec3 normal = unitOrZero(faceNormal(positions, triangle));
            const Vec3 angles = cornerAngles(positions[triangle[0]], positions[triangle[1]], positions[triangle[2]]);
            for (int i = 0; i < 3; ++i) sums[fans_[corner + i]] += normal * angles[i];
        }
        for (Vec3& sum : sums) sum = unitOrZero(sum);
        return sums;
    }

private:
    uint32_t rootOf(uint32_t corner) {
        while (fans_[corner] != corner) corner = fans_[corner] = fans_[fans_[corner]];
        return corner;
    }
    void join(uint32_t a, uint32_t b) {
        a = rootOf(a);
        b = rootOf(b);
        fans_[std::max(a, b)] = std::min(a, b);
    }

    std::vector<uint32_t> corners_;
    std::vector<uint32_t> fans_;
    uint32_t count_ = 0;
};

class NormalGenerator {
public:
    NormalGenerator(const Mesh& mesh, float creaseDegrees)
        : mesh_(mesh), points_(mesh), fans_(mesh, points_, creaseDegrees), normals_(fans_.normals(points_.positions)) {
        size_t corner = 0;
        for (const SubMesh& subMesh : mesh.subMeshes) {
            firstCorners_.push_back(corner);
            corner += 3 * triangleCount(subMesh.operation, subMesh.indices.values.size());
        }
    }

    void shade(const VertexSet& set) const {
        const size_t oldCount = set.vertices->count;
        const std::vector<uint32_t> fans = splitAtCreases(set);
        if (std::ranges::all_of(fans, [](uint32_t fan) { return fan == kNoVertex; })) return;

        std::vector<Vec3> normals = readStream<Vec3>(*set.vertices, Semantic::Normal);
        normals.resize(fans.size(), kNormalOfNoFace);
        for (size_t vertex = 0; vertex < fans.size(); ++vertex) take(normals[vertex], normals_, fans[vertex]);
        const ElementStream stream{Semantic::Normal, 0, ElementType::Float3, Blob::from(std::move(normals))};
        putElements(*set.vertices, {&stream, 1});
        shadeAnimation(set, oldCount, fans);
    }

private:
    size_t indexOf(const SubMesh* subMesh) const { return subMesh - mesh_.subMeshes.data(); }
    size_t firstPointOf(const VertexSet& set) const {
        return set.target == 0 ? 0 : points_.subMeshStarts[set.target - 1];
    }
    static void take(Vec3& normal, const std::vector<Vec3>& byFan, uint32_t fan) {
        if (fan != kNoVertex && byFan[fan] != Vec3(0)) normal = byFan[fan];
    }

    // Returns each vertex's fan.
    std::vector<uint32_t> splitAtCreases(const VertexSet& set) const {
        VertexCopies copies(set.vertices->count);
        std::vector<uint32_t> fans(set.vertices->count, kNoVertex);
        for (SubMesh* user : set.users) {
            if (user->operation != Operation::TriangleList) continue;
            size_t corner = firstCorners_[indexOf(user)];
            for (uint32_t& vertex : user->indices.values) {
                const uint32_t fan = fans_.fanOf(corner++);
                if (normals_[fan] == Vec3(0)) continue;
                vertex = copies.findOrAdd(vertex,
                                          [&](uint32_t each) { return fans[each] == kNoVertex || fans[each] == fan; });
                if (vertex == fans.size()) fans.emplace_back();
                fans[vertex] = fan;
            }
        }
        const std::span positions = std::span(points_.positions).subspan(firstPointOf(set));
        copies.applyTo(set, [&](const uint32_t* triangle, uint32_t vertex) {
            return glm::dot(faceNormal(positions, triangle), normals_[fans[vertex]]);
        });
        return fans;
    }

    // The fans are those of the mesh before it was split, so only the first `oldCount` vertices shape them.
    void shadeAnimation(const VertexSet& set, size_t oldCount, const std::vector<uint32_t>& fans) const {
        for (MorphKey* key : set.morphKeys) {
            if (key->normals.empty()) continue;
            std::vector<Vec3> moved = points_.positions;
            std::copy_n(key->positions.begin(), oldCount, moved.begin() + firstPointOf(set));
            const std::vector<Vec3> normals = fans_.normals(moved);
            for (size_t vertex = 0; vertex < fans.size(); ++vertex) take(key->normals[vertex], normals, fans[vertex]);
        }
        for (Pose* pose : set.poses) {
            if (!pose->hasNormals) continue;
            std::vector<Vec3> moved = points_.positions;
            for (const PoseOffset& offset : pose->offsets) {
                if (offset.vertex < oldCount) moved[firstPointOf(set) + offset.vertex] += offset.position;
            }
            const std::vector<Vec3> normals = fans_.normals(moved);
            for (PoseOffset& offset : pose->offsets) take(offset.normal, normals, fans[offset.vertex]);
        }
    }

    const Mesh& mesh_;
    MeshPoints points_;
    SmoothFans fans_;
    std::vector<Vec3> normals_;
    std::vector<size_t> firstCorners_;  // by submesh
};

}  // namespace

void generateNormals(Mesh& mesh, float creaseDegrees, NormalsFor which) {
    makeTriangleLists(mesh);
    const NormalGenerator generator(mesh, creaseDegrees);
    forEachVertexSet(mesh, [&](const VertexSet& set) {
        const bool hasNormals = set.vertices->findElement(Semantic::Normal) != nullptr;
        if (which == NormalsFor::AllVertices || !hasNormals) generator.shade(set);
    });
    arrangeBuffers(mesh);
}

}  // namespace ogrecook
