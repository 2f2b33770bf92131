#pragma once

// What makes a mesh valid, for the binary and XML readers alike. Each says what is wrong, or nothing; the reader
// knows the place.

#include <functional>

#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh.h"

namespace ogrecook {

constexpr size_t kMostSubMeshes = 65535;
// Every submesh has an index list at every level, so the two counts multiply.
constexpr size_t kMostLodLevels = 255;
constexpr size_t kMostVertexElements = 256;

// As in OGRE's XML, or "patch_N". Empty for a number that is no operation.
std::string toString(Operation operation);
std::optional<Operation> operationNamed(std::string_view name);

// Elements must be distinct, and fill their buffers' strides as the engine demands.
std::string declarationProblem(const VertexData& vertices);

// "submesh 2 uses vertex 9, and the last is 3".
std::string outOfRange(std::string_view user, std::string_view thing, uint64_t index, uint64_t count);

// For a pose or track whose target has no vertices.
std::string missingTarget(uint16_t target);

// The engine's name, as of v1.100.
std::string_view toString(LodStrategy strategy);
// Takes the older names too. One that is unknown gives the engine's default, with a warning.
LodStrategy lodStrategyNamed(std::string_view name, const std::function<Place()>& place, Diagnostics& diagnostics);

// Puts keys in order of time, as the engine does on loading. Keys of one time keep their order.
void sortKeys(VertexTrack& track);

// Names and targets of animations must be distinct.
std::string animationProblem(const Mesh& mesh);

}  // namespace ogrecook
