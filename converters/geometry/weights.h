#pragma once

#include <functional>

#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh.h"

namespace ogrecook {

// What the engine can skin with; it drops the rest on loading.
constexpr uint32_t kMostWeightsPerVertex = 4;

// Keeps each vertex's strongest weights, strongest first and summing to 1. Weights of one bone are added up, and
// those that are not positive are dropped. The result is in order of vertex.
void limitWeights(VertexData& vertices, uint32_t most = kMostWeightsPerVertex);

// Calls take(vertex, weights) with what limitWeights would leave each vertex, on several threads.
void forEachLimitedVertex(std::span<const BoneWeight> weights, uint32_t vertexCount, uint32_t most,
                          const std::function<void(uint32_t, std::span<const BoneWeight>)>& take);

// Warns, by index, of vertices that have no bone and of those that have more than `most`.
void reportOddWeights(Mesh& mesh, uint32_t most, const Place& place, Diagnostics& diagnostics);

}  // namespace ogrecook
