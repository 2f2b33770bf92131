#include "converters/geometry/edge_lists.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "converters/geometry/buffers.h"
#include "converters/geometry/groups.h"
#include "converters/geometry/surface.h"
#include "converters/geometry/triangles.h"
#include "converters/geometry/weld.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

// A submesh that draws triangles. Its index set is its place among those that do.
struct ShadowCaster {
    size_t subMesh = 0;
    uint32_t indexSet = 0;
    uint32_t vertexSet = 0;
};

// In order of vertex set, which keeps each group's triangles together.
std::vector<ShadowCaster> shadowCastersOf(const Mesh& mesh) {
    std::vector<ShadowCaster> casters;
    uint32_t nextVertexSet = mesh.sharedVertices ? 1 : 0;
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        const uint32_t vertexSet = mesh.subMeshes[index].vertices ? nextVertexSet++ : 0;
        if (!drawsTriangles(mesh.subMeshes[index].operation)) continue;
        casters.push_back({index, static_cast<uint32_t>(casters.size()), vertexSet});
    }
    std::ranges::stable_sort(casters, {}, &ShadowCaster::vertexSet);
    return casters;
}

// Where more than two triangles meet, each half-edge closes the oldest open one that runs the other way.
std::vector<uint32_t> pairHalfEdges(std::span<const uint32_t> corners, size_t pointCount) {
    std::vector<uint32_t> twins(corners.size(), kNoVertex);
    forEachEdge(corners, pointCount, [&](std::span<const uint32_t> halfEdges) {
        const auto runsLikeFirst = [&](uint32_t halfEdge) { return corners[halfEdge] == corners[halfEdges[0]]; };
        auto along = halfEdges.begin();
        auto against = halfEdges.begin();
        while (true) {
            while (along != halfEdges.end() && !runsLikeFirst(*along)) ++along;
            while (against != halfEdges.end() && runsLikeFirst(*against)) ++against;
            if (along == halfEdges.end() || against == halfEdges.end()) return;
            twins[*along] = *against;
            twins[*against++] = *along++;
        }
    });
    return twins;
}

class EdgeListBuilder {
public:
    explicit EdgeListBuilder(const Mesh& mesh)
        : mesh_(mesh),
          casters_(shadowCastersOf(mesh)),
          points_(mesh),
          firsts_(firstEqualPositions(points_.positions)) {}

    bool hasTriangles() const { return !casters_.empty(); }

    EdgeList build(uint16_t level) const {
        EdgeList list{.level = level, .manual = level > 0 && !mesh_.lods[level - 1].manualMesh.empty()};
        if (list.manual) return list;
        const Corners corners = cornersAt(level, list);
        std::vector<uint32_t> twins;
        // Filling fresh memory is half of the work, and needs no edges.
        parallelFor(2, [&](size_t task) {
            if (task == 0) addTriangles(corners, list);
            if (task == 1) twins = pairHalfEdges(corners.welded, corners.weldedCount);
        });
        parallelFor(list.groups.size(), [&](size_t group) { addEdges(corners, twins, list.groups[group]); });
        list.closed = std::ranges::find(twins, kNoVertex) == twins.end();
        return list;
    }

private:
    struct Corners {
        std::vector<uint32_t> vertices;
        std::vector<uint32_t> welded;
        size_t weldedCount = 0;
        std::vector<size_t> casterEnds;
    };

    // Leaves out triangles with two corners in one place, and gives the groups their ranges.
    Corners cornersAt(uint16_t level, EdgeList& list) const {
        Corners corners;
        Renumbering weldedNumbers(points_.positions.size());
        list.groups.resize(casters_.back().vertexSet + 1);
        for (uint32_t set = 0; set < list.groups.size(); ++set) list.groups[set].vertexSet = set;
        for (const ShadowCaster& caster : casters_) {
            size_t kept = corners.vertices.size();
            EdgeGroup& group = list.groups[caster.vertexSet];
            if (group.triangleCount == 0) group.firstTriangle = kept / 3;
            append(corners.vertices, triangleList(mesh_, mesh_.subMeshes[caster.subMesh], level));
            corners.welded.resize(corners.vertices.size());
            const uint32_t* firsts = firsts_.data() + points_.subMeshStarts[caster.subMesh];
            for (size_t next = kept; next < corners.vertices.size(); next += 3) {
                for (size_t i = 0; i < 3; ++i) {
                    corners.vertices[kept + i] = corners.vertices[next + i];
                    corners.welded[kept + i] = weldedNumbers(firsts[corners.vertices[next + i]]);
                }
                const uint32_t* welded = &corners.welded[kept];
                if (welded[0] != welded[1] && welded[1] != welded[2] && welded[2] != welded[0]) kept += 3;
            }
            corners.vertices.resize(kept);
            corners.welded.resize(kept);
            corners.casterEnds.push_back(kept);
            group.triangleCount = kept / 3 - group.firstTriangle;
        }
        corners.weldedCount = weldedNumbers.originals().size();
        return corners;
    }

    void addTriangles(const Corners& corners, EdgeList& list) const {
        list.triangles.reserve(corners.vertices.size() / 3);
        size_t corner = 0;
        for (size_t index = 0; index < casters_.size(); ++index) {
            const ShadowCaster& caster = casters_[index];
            const std::span positions = std::span(points_.positions).subspan(points_.subMeshStarts[caster.subMesh]);
            for (; corner < corners.casterEnds[index]; corner += 3) {
                const uint32_t* vertices = &corners.vertices[corner];
                const uint32_t* welded = &corners.welded[corner];
                const Vec3 normal = faceNormal(positions, vertices);
                list.triangles.push_back({caster.indexSet,
                                          caster.vertexSet,
                                          {vertices[0], vertices[1], vertices[2]},
                                          {welded[0], welded[1], welded[2]},
                                          {normal, -glm::dot(normal, positions[vertices[0]])}});
            }
        }
    }

    // An edge belongs to the first of its triangles.
    static void addEdges(const Corners& corners, const std::vector<uint32_t>& twins, EdgeGroup& group) {
        const uint32_t begin = 3 * group.firstTriangle;
        const uint32_t end = begin + 3 * group.triangleCount;
        size_t count = 0;
        for (uint32_t corner = begin; corner < end; ++corner) count += twins[corner] > corner ? 1 : 0;
        group.edges.reserve(count);
        for (uint32_t corner = begin; corner < end; ++corner) {
            if (twins[corner] < corner) continue;
            const bool open = twins[corner] == kNoVertex;
            const uint32_t next = nextCorner(corner);
            group.edges.push_back({{corner / 3, open ? kNoVertex : twins[corner] / 3},
                                   {corners.vertices[corner], corners.vertices[next]},
                                   {corners.welded[corner], corners.welded[next]},
                                   open});
        }
    }

    const Mesh& mesh_;
    std::vector<ShadowCaster> casters_;
    MeshPoints points_;
    std::vector<uint32_t> firsts_;
};

}  // namespace

bool canHoldEdgeLists(const Mesh& mesh) {
    return std::ranges::is_partitioned(mesh.subMeshes, [](const SubMesh& each) { return each.vertices.has_value(); });
}

void buildEdgeLists(Mesh& mesh) {
    const EdgeListBuilder builder(mesh);
    mesh.edgeLists.assign(builder.hasTriangles() ? mesh.lods.size() + 1 : 0, {});
    parallelFor(mesh.edgeLists.size(), [&](size_t level) { mesh.edgeLists[level] = builder.build(level); });
}

}  // namespace ogrecook
