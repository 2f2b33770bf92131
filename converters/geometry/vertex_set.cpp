#include "converters/geometry/vertex_set.h"

#include <fmt/core.h>

#include <algorithm>

#include "converters/geometry/buffers.h"
#include "converters/geometry/groups.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

Blob gatheredBuffer(const VertexBuffer& buffer, std::span<const uint32_t> sources) {
    const size_t stride = buffer.stride;
    const FreshBuffer result(sources.size() * stride);
    parallelRanges(sources.size(), kVerticesPerTask, [&](size_t begin, size_t end) {
        for (size_t vertex = begin; vertex < end; ++vertex) {
            std::memcpy(result.bytes + vertex * stride, buffer.data.data() + sources[vertex] * stride, stride);
        }
    });
    return result.blob;
}

// For weights and pose offsets, of which a vertex has any number. They come out in order of vertex.
template <class Record>
void remapRecords(std::vector<Record>& records, const Groups& copies) {
    std::vector<Record> moved;
    moved.reserve(records.size());
    for (Record record : records) {
        for (const uint32_t copy : copies[record.vertex]) {
            record.vertex = copy;
            moved.push_back(record);
        }
    }
    // A counting sort is quicker for weights, but a pose often moves few of very many vertices.
    if (moved.size() < copies.members().size()) {
        std::ranges::stable_sort(moved, {}, &Record::vertex);
        records = std::move(moved);
    } else {
        const Groups byVertex(moved.size(), copies.members().size(), [&](size_t i) { return moved[i].vertex; });
        records = gathered(moved, byVertex.members());
    }
}

}  // namespace

std::vector<Indices*> VertexSet::indexLists() const {
    std::vector<Indices*> lists;
    lists.reserve(users.size());
    for (SubMesh* user : users) lists.push_back(&user->indices);
    for (SubMesh* user : users) {
        for (Indices& lod : user->lods) lists.push_back(&lod);
    }
    return lists;
}

bool VertexSet::animatesNormals() const {
    return std::ranges::any_of(poses, &Pose::hasNormals) ||
           std::ranges::any_of(morphKeys, [](const MorphKey* key) { return !key->normals.empty(); });
}

std::string VertexSet::description() const {
    return target == 0 ? "the shared vertices" : fmt::format("submesh {}", target - 1);
}

std::vector<VertexSet> vertexSetsOf(Mesh& mesh) {
    std::vector<VertexSet> byTarget(mesh.subMeshes.size() + 1);
    if (mesh.sharedVertices) byTarget[0].vertices = &*mesh.sharedVertices;
    for (size_t target = 1; target < byTarget.size(); ++target) {
        SubMesh& subMesh = mesh.subMeshes[target - 1];
        if (subMesh.vertices) byTarget[target] = {static_cast<uint16_t>(target), &*subMesh.vertices};
        byTarget[subMesh.vertices ? target : 0].users.push_back(&subMesh);
    }
    for (Pose& pose : mesh.poses) byTarget.at(pose.target).poses.push_back(&pose);
    for (VertexAnimation& animation : mesh.animations) {
        for (VertexTrack& track : animation.tracks) {
            for (MorphKey& key : track.morphKeys) byTarget.at(track.target).morphKeys.push_back(&key);
        }
    }
    std::erase_if(byTarget, [](const VertexSet& set) { return set.vertices == nullptr; });
    return byTarget;
}

void forEachVertexSet(Mesh& mesh, const std::function<void(const VertexSet&)>& task) {
    const std::vector<VertexSet> sets = vertexSetsOf(mesh);
    parallelFor(sets.size(), [&](size_t index) { task(sets[index]); });
}

void remapVertices(const VertexSet& set, std::span<const uint32_t> sources, std::span<const uint32_t> replacements) {
    VertexData& vertices = *set.vertices;
    for (VertexBuffer& buffer : vertices.buffers) buffer.data = gatheredBuffer(buffer, sources);
    for (MorphKey* key : set.morphKeys) {
        key->positions = gathered(key->positions, sources);
        if (!key->normals.empty()) key->normals = gathered(key->normals, sources);
    }
    if (!vertices.weights.empty() || !set.poses.empty()) {
        const Groups copies(sources.size(), vertices.count, [&](size_t vertex) { return sources[vertex]; });
        remapRecords(vertices.weights, copies);
        for (Pose* pose : set.poses) remapRecords(pose->offsets, copies);
    }
    vertices.count = static_cast<uint32_t>(sources.size());
    if (replacements.empty()) return;
    for (Indices* list : set.indexLists()) replaceEach(list->values, replacements);
}

}  // namespace ogrecook
