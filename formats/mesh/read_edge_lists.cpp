#include <algorithm>
#include <utility>

#include "formats/mesh/mesh_reading.h"

namespace ogrecook {
namespace {

EdgeGroup readEdgeGroup(MeshReading& in) {
    ChunkReader& reader = in.reader;
    reader.expect(MeshChunk::EdgeGroup, "a group of edges");
    EdgeGroup group{.vertexSet = reader.read<uint32_t>()};
    if (in.traits().edgeRanges) {
        group.firstTriangle = reader.read<uint32_t>();
        group.triangleCount = reader.read<uint32_t>();
    }
    const auto count = reader.read<uint32_t>();
    reader.require(count, kEdgeSize);
    group.edges.stored.resize(count);
    using Pair = std::array<uint32_t, 2>;
    for (Edge& edge : group.edges.stored)
        edge = {reader.read<Pair>(), reader.read<Pair>(), reader.read<Pair>(), reader.readBool()};
    return group;
}

bool staysInRange(const EdgeList& list, const std::vector<const VertexData*>& sets) {
    const auto verticesExist = [&](uint32_t set, const auto& vertices) {
        return set < sets.size() && *std::max_element(vertices.begin(), vertices.end()) < sets[set]->count;
    };
    for (const EdgeTriangle& triangle : list.triangles.stored) {
        if (triangle.vertexSet >= list.groups.size() || !verticesExist(triangle.vertexSet, triangle.vertices))
            return false;
    }
    const size_t triangles = list.triangles.size();
    for (const EdgeGroup& group : list.groups) {
        if (uint64_t{group.firstTriangle} + group.triangleCount > triangles) return false;
        for (const Edge& edge : group.edges.stored) {
            const bool trianglesExist = edge.triangles[0] < triangles && (edge.open || edge.triangles[1] < triangles);
            if (!trianglesExist || !verticesExist(group.vertexSet, edge.vertices)) return false;
        }
    }
    return true;
}

// v1.30 leaves out what later versions store: that each group's triangles lie together, where, and whether the
// surface is closed.
void deriveRanges(EdgeList& list) {
    std::vector<uint32_t> newIndex;
    newIndex.reserve(list.triangles.size());
    for (const EdgeTriangle& triangle : list.triangles.stored)
        newIndex.push_back(list.groups[triangle.vertexSet].triangleCount++);
    for (size_t i = 1; i < list.groups.size(); ++i) {
        list.groups[i].firstTriangle = list.groups[i - 1].firstTriangle + list.groups[i - 1].triangleCount;
    }
    const std::vector<EdgeTriangle> unsorted = list.triangles.stored;
    for (size_t i = 0; i < unsorted.size(); ++i) {
        newIndex[i] += list.groups[unsorted[i].vertexSet].firstTriangle;
        list.triangles.stored[newIndex[i]] = unsorted[i];
    }
    list.closed = true;
    for (EdgeGroup& group : list.groups) {
        for (Edge& edge : group.edges.stored) {
            for (int side = 0; side < (edge.open ? 1 : 2); ++side)
                edge.triangles[side] = newIndex[edge.triangles[side]];
            list.closed = list.closed && !edge.open;
        }
    }
}

}  // namespace

void readEdgeLists(MeshReading& in) {
    ChunkReader& reader = in.reader;
    reader.requireWholeChunk("the edge lists");
    const std::vector<const VertexData*> sets = std::as_const(in.mesh).vertexSets();
    while (reader.enter(MeshChunk::EdgeList)) {
        const Place place = reader.placeAt(reader.chunkStart());
        reader.describe("an edge list");
        EdgeList& list = in.mesh.edgeLists.emplace_back();
        list.level = reader.read<uint16_t>();
        list.manual = reader.readBool();
        if (list.level > in.mesh.lods.size()) {
            fail("mesh/index-out-of-range", place,
                 outOfRange("an edge list", "LOD level", list.level, in.mesh.lods.size() + 1));
        }
        if (list.manual) continue;
        if (in.traits().edgeRanges) list.closed = reader.readBool();
        const auto triangles = reader.read<uint32_t>();
        const auto groups = reader.read<uint32_t>();
        list.triangles.stored = reader.readArray<EdgeTriangle>(triangles);
        while (list.groups.size() < groups) list.groups.push_back(readEdgeGroup(in));
        if (!staysInRange(list, sets)) {
            fail("mesh/index-out-of-range", place, "an edge list uses vertices or triangles that do not exist");
        }
        if (!in.traits().edgeRanges) deriveRanges(list);
    }
}

}  // namespace ogrecook
