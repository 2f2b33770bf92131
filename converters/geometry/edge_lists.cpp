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

// What all levels have in common.
struct ShadowSurface {
    explicit ShadowSurface(const Mesh& mesh) : casters(shadowCastersOf(mesh)), points(mesh) {}

    std::vector<ShadowCaster> casters;
    MeshPoints points;
};

// One level's triangles and how they join, from which its records are made as they are written.
class Connectivity {
public:
    // Leaves out triangles with two corners in one place, and gives the groups their ranges.
    Connectivity(const Mesh& mesh, std::shared_ptr<const ShadowSurface> surface,
                 std::span<const uint32_t> firstEqualPoints, EdgeList& list)
        : surface_(std::move(surface)) {
        Renumbering weldedNumbers(firstEqualPoints.size());
        list.groups.resize(surface_->casters.back().vertexSet + 1);
        for (uint32_t set = 0; set < list.groups.size(); ++set) list.groups[set].vertexSet = set;
        for (const ShadowCaster& caster : surface_->casters) {
            size_t kept = vertices_.size();
            EdgeGroup& group = list.groups[caster.vertexSet];
            if (group.triangleCount == 0) group.firstTriangle = kept / 3;
            append(vertices_, triangleList(mesh, mesh.subMeshes[caster.subMesh], list.level));
            welded_.resize(vertices_.size());
            const uint32_t* firsts = firstEqualPoints.data() + surface_->points.subMeshStarts[caster.subMesh];
            for (size_t next = kept; next < vertices_.size(); next += 3) {
                for (size_t i = 0; i < 3; ++i) {
                    vertices_[kept + i] = vertices_[next + i];
                    welded_[kept + i] = weldedNumbers(firsts[vertices_[next + i]]);
                }
                const uint32_t* welded = &welded_[kept];
                if (welded[0] != welded[1] && welded[1] != welded[2] && welded[2] != welded[0]) kept += 3;
            }
            vertices_.resize(kept);
            welded_.resize(kept);
            casterEnds_.push_back(kept);
            group.triangleCount = kept / 3 - group.firstTriangle;
        }
        twins_ = pairHalfEdges(welded_, weldedNumbers.originals().size());
    }

    bool isClosed() const { return std::ranges::find(twins_, kNoVertex) == twins_.end(); }
    size_t triangleCount() const { return vertices_.size() / 3; }

    size_t edgeCount(uint32_t begin, uint32_t end) const {
        size_t count = 0;
        for (uint32_t corner = begin; corner < end; ++corner) count += ownsEdge(corner) ? 1 : 0;
        return count;
    }

    void makeTriangles(const Records<EdgeTriangle>::Visit& visit) const {
        std::vector<EdgeTriangle> block;
        size_t corner = 0;
        for (size_t index = 0; index < casterEnds_.size(); ++index) {
            const ShadowCaster& caster = surface_->casters[index];
            const MeshPoints& points = surface_->points;
            const std::span positions = std::span(points.positions).subspan(points.subMeshStarts[caster.subMesh]);
            for (; corner < casterEnds_[index]; corner += 3) {
                const uint32_t* vertices = &vertices_[corner];
                const uint32_t* welded = &welded_[corner];
                const Vec3 normal = faceNormal(positions, vertices);
                block.push_back({caster.indexSet,
                                 caster.vertexSet,
                                 {vertices[0], vertices[1], vertices[2]},
                                 {welded[0], welded[1], welded[2]},
                                 {normal, -glm::dot(normal, positions[vertices[0]])}});
                handOverIfFull(block, visit);
            }
        }
        visit(block);
    }

    // Of a range of corners.
    void makeEdges(uint32_t begin, uint32_t end, const Records<Edge>::Visit& visit) const {
        std::vector<Edge> block;
        for (uint32_t corner = begin; corner < end; ++corner) {
            if (!ownsEdge(corner)) continue;
            const bool open = twins_[corner] == kNoVertex;
            const uint32_t next = nextCorner(corner);
            block.push_back({{corner / 3, open ? kNoVertex : twins_[corner] / 3},
                             {vertices_[corner], vertices_[next]},
                             {welded_[corner], welded_[next]},
                             open});
            handOverIfFull(block, visit);
        }
        visit(block);
    }

private:
    // An edge belongs to the first of its triangles.
    bool ownsEdge(uint32_t corner) const { return twins_[corner] > corner; }

    template <class T>
    static void handOverIfFull(std::vector<T>& block, const typename Records<T>::Visit& visit) {
        constexpr size_t kRecordsPerBlock = 512;
        if (block.size() < kRecordsPerBlock) return;
        visit(block);
        block.clear();
    }

    std::shared_ptr<const ShadowSurface> surface_;
    // By corner.
    std::vector<uint32_t> vertices_;
    std::vector<uint32_t> welded_;
    std::vector<uint32_t> twins_;
    std::vector<size_t> casterEnds_;
};

void describeRecords(const std::shared_ptr<const Connectivity>& level, EdgeList& list) {
    list.closed = level->isClosed();
    list.triangles = {{}, level->triangleCount(), [level](const auto& visit) { level->makeTriangles(visit); }};
    for (EdgeGroup& group : list.groups) {
        const uint32_t begin = 3 * group.firstTriangle;
        const uint32_t end = begin + 3 * group.triangleCount;
        group.edges = {
            {}, level->edgeCount(begin, end), [=](const auto& visit) { level->makeEdges(begin, end, visit); }};
    }
}

}  // namespace

bool canHoldEdgeLists(const Mesh& mesh) {
    return std::ranges::is_partitioned(mesh.subMeshes, [](const SubMesh& each) { return each.vertices.has_value(); });
}

void buildEdgeLists(Mesh& mesh) {
    const auto surface = std::make_shared<const ShadowSurface>(mesh);
    const std::vector<uint32_t> firsts = firstEqualPositions(surface->points.positions);
    mesh.edgeLists.assign(surface->casters.empty() ? 0 : mesh.lods.size() + 1, {});
    parallelFor(mesh.edgeLists.size(), [&](size_t level) {
        EdgeList& list = mesh.edgeLists[level];
        list.level = static_cast<uint16_t>(level);
        list.manual = level > 0 && !mesh.lods[level - 1].manualMesh.empty();
        if (!list.manual) describeRecords(std::make_shared<const Connectivity>(mesh, surface, firsts, list), list);
    });
}

}  // namespace ogrecook
