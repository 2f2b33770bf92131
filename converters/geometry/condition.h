#pragma once

// Everything that `convert` can do to a model between reading and writing it.

#include "converters/geometry/edit.h"
#include "converters/geometry/lod.h"
#include "converters/geometry/placement.h"
#include "converters/geometry/tangents.h"
#include "formats/base/options.h"

namespace ogrecook {

// In the order in which they are applied.
struct ConditionOptions {
    std::vector<std::string> mergedFiles;  // for the caller to read and merge beforehand
    EditOptions edit;
    ModelPlacement placement;
    std::optional<uint32_t> mostWeights;
    std::optional<float> keyTolerance;
    bool dropRepeatedKeys = false;
    std::optional<float> creaseDegrees;
    bool tangents = false;
    TangentOptions tangentOptions;
    LodOptions lod;
    bool optimize = false;
    bool orderTriangles = false;  // the part of `optimize` that keeps the vertices' numbers
    std::optional<std::array<uint16_t, 2>> joinedTexCoords;
    std::optional<ElementType> colourType;
    std::optional<ElementType> unstatedColourType;
    bool packNormals = false;
    bool arrangeBuffers = false;
    uint32_t extremes = 0;
    bool measureBounds = false;
    bool edgeLists = false;

    bool operator==(const ConditionOptions&) const = default;

    bool asksForAnything() const { return *this != ConditionOptions{}; }
};

void addConditionOptions(OptionList& list, ConditionOptions& options);

// Weights, poses, morph keys, LOD levels, tangents and edge lists that the mesh has stay right through each step.
// A skeleton follows the placement if the model holds it. `place` labels messages.
void conditionModel(Model& model, const ConditionOptions& options, const Place& place, Diagnostics& diagnostics);

}  // namespace ogrecook
