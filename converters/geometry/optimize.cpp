#include "converters/geometry/optimize.h"

#include <meshoptimizer.h>

#include <algorithm>

#include "converters/geometry/groups.h"
#include "converters/geometry/triangles.h"
#include "converters/geometry/weld.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

constexpr unsigned kVertexCacheSize = 16;

// A run of triangles, over vertices numbered for it alone: meshoptimizer's time grows with the count of vertices.
struct CacheRun {
    std::span<uint32_t> indices;
    std::vector<uint32_t> originals;

    void order(CacheEffort effort) const {
        const std::vector<uint32_t> input(indices.begin(), indices.end());
        if (effort == CacheEffort::Quick) {
            meshopt_optimizeVertexCacheFifo(indices.data(), input.data(), input.size(), originals.size(),
                                            kVertexCacheSize);
        } else {
            meshopt_optimizeVertexCache(indices.data(), input.data(), input.size(), originals.size());
        }
        replaceEach(indices, originals);
    }
};

CacheRun makeCacheRun(std::span<uint32_t> indices, Renumbering& local) {
    local.clear();
    local.apply(indices);
    return {indices, local.originals()};
}

// Short runs fit the processor's cache and go to different threads. They serve only where the list comes in some
// spatial order, which shows in few vertices being used by more than one run.
std::vector<CacheRun> cutIntoCacheRuns(std::span<uint32_t> indices, Renumbering& local) {
    constexpr size_t kIndicesPerRun = 3 * 65536;
    constexpr double kMostRepeatedShare = 0.04;
    std::vector<CacheRun> runs;
    size_t usedByRuns = 0;
    for (size_t first = 0; first < indices.size(); first += kIndicesPerRun) {
        runs.push_back(makeCacheRun(indices.subspan(first, std::min(kIndicesPerRun, indices.size() - first)), local));
        usedByRuns += runs.back().originals.size();
    }
    if (runs.size() <= 1) return runs;

    local.clear();
    for (const CacheRun& run : runs) {
        for (const uint32_t vertex : run.originals) local(vertex);
    }
    if (usedByRuns <= local.originals().size() * (1 + kMostRepeatedShare)) return runs;
    for (const CacheRun& run : runs) replaceEach(run.indices, run.originals);
    return {makeCacheRun(indices, local)};
}

void optimizeVertexSet(const VertexSet& set, CacheEffort effort) {
    const uint32_t count = set.vertices->count;
    std::vector<SubMesh*> unindexed;
    for (SubMesh* user : set.users) {
        if (user->indices.values.empty()) unindexed.push_back(user);
        spellOutIndices(*user, count);
    }
    weldIndices(set);
    orderForVertexCache(set, effort);

    Renumbering fetchOrder(count);
    for (Indices* list : set.indexLists()) {
        fetchOrder.apply(list->values);
        list->wide = false;
    }
    // The engine cannot make a buffer of no vertices.
    if (!fetchOrder.originals().empty()) remapVertices(set, fetchOrder.originals(), {});
    for (SubMesh* user : unindexed) {
        if (user->indices.values == countingUp(set.vertices->count)) user->indices = {};
    }
}

}  // namespace

void orderForVertexCache(const VertexSet& set, CacheEffort effort) {
    Renumbering local(set.vertices->count);
    std::vector<CacheRun> runs;
    const auto add = [&](Indices& list) {
        const std::span triangles = std::span(list.values).first(list.values.size() / 3 * 3);
        for (CacheRun& run : cutIntoCacheRuns(triangles, local)) runs.push_back(std::move(run));
    };
    for (SubMesh* user : set.users) {
        if (user->operation != Operation::TriangleList) continue;
        add(user->indices);
        for (Indices& lod : user->lods) add(lod);
    }
    parallelFor(runs.size(), [&](size_t run) { runs[run].order(effort); });
}

void optimizeMesh(Mesh& mesh, CacheEffort effort) {
    forEachVertexSet(mesh, [&](const VertexSet& set) { optimizeVertexSet(set, effort); });
}

void optimizeSubMesh(SubMesh& subMesh, CacheEffort effort) {
    optimizeVertexSet({.vertices = &subMesh.vertices.value(), .users = {&subMesh}}, effort);
}

void weldIndices(const VertexSet& set) {
    const std::vector<uint32_t> firsts = firstEqualVertices(set);
    for (Indices* list : set.indexLists()) replaceEach(list->values, firsts);
}

void dropUnusedVertices(const VertexSet& set) {
    if (std::ranges::any_of(set.users, [](const SubMesh* user) { return user->indices.values.empty(); })) return;
    std::vector<uint32_t> replacements(set.vertices->count, kNoVertex);
    for (const Indices* list : set.indexLists()) {
        for (const uint32_t vertex : list->values) replacements[vertex] = 0;
    }
    std::vector<uint32_t> sources;
    for (uint32_t vertex = 0; vertex < replacements.size(); ++vertex) {
        if (replacements[vertex] == kNoVertex) continue;
        replacements[vertex] = static_cast<uint32_t>(sources.size());
        sources.push_back(vertex);
    }
    if (!sources.empty() && sources.size() < replacements.size()) remapVertices(set, sources, replacements);
}

float cacheMissesPerTriangle(const Mesh& mesh) {
    size_t misses = 0;
    size_t triangles = 0;
    for (const SubMesh& subMesh : mesh.subMeshes) {
        const std::vector<uint32_t> list = triangleList(mesh, subMesh);
        const uint32_t vertexCount = mesh.verticesOf(subMesh).count;
        misses += meshopt_analyzeVertexCache(list.data(), list.size(), vertexCount, kVertexCacheSize, 0, 0)
                      .vertices_transformed;
        triangles += list.size() / 3;
    }
    return triangles == 0 ? 0 : static_cast<float>(misses) / static_cast<float>(triangles);
}

}  // namespace ogrecook
