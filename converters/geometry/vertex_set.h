#pragma once

#include <functional>
#include <span>

#include "formats/mesh/mesh.h"

namespace ogrecook {

constexpr uint32_t kNoVertex = UINT32_MAX;

// A mesh's shared vertices or a submesh's own, with all that refers to them by number. Sets have nothing in common,
// so each may be changed on a thread of its own.
struct VertexSet {
    uint16_t target = 0;  // as poses and tracks name it
    VertexData* vertices = nullptr;
    std::vector<SubMesh*> users;
    std::vector<Pose*> poses;
    std::vector<MorphKey*> morphKeys;

    // Those of the users at full detail, then those of their LOD levels.
    std::vector<Indices*> indexLists() const;
    // Whether a pose or a morph key has normals.
    bool animatesNormals() const;
    // "the shared vertices" or "submesh 2".
    std::string description() const;
};

// The shared vertices, if any, then each submesh's own.
std::vector<VertexSet> vertexSetsOf(Mesh& mesh);
// In parallel.
void forEachVertexSet(Mesh& mesh, const std::function<void(const VertexSet&)>& task);

// The one way in which vertices are reordered, merged, dropped and duplicated: new vertex `i` is a copy of old vertex
// `sources[i]`, with its weights, pose offsets and morph keys. Index lists, at every level, take each old vertex to
// its `replacements` entry; pass none where the caller has rewritten them. Edge lists are left stale.
void remapVertices(const VertexSet& set, std::span<const uint32_t> sources, std::span<const uint32_t> replacements);

}  // namespace ogrecook
