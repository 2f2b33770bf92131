#pragma once

// Renaming and leaving out.

#include "converters/model/model.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

enum class MeshPart {
    Normals,
    Tangents,  // binormals too
    Colours,
    TexCoords,
    ExtraTexCoords,  // all sets but the first
    Skeleton,        // the link and the weights
    Lods,
    EdgeLists,
    Poses,
    Animations,
    Extremes,
    Names,
};

struct Renaming {
    std::string from;  // empty for whatever the name is
    std::string to;

    bool operator==(const Renaming&) const = default;
};

// The first that fits the name, so that two names can be swapped; or null.
const Renaming* renamingFor(std::string_view name, const std::vector<Renaming>& renamings);

struct EditOptions {
    std::vector<MeshPart> strippedParts;
    std::vector<std::string> strippedSubMeshes;  // by name, material or index
    std::vector<std::string> strippedAnimations;
    std::vector<Renaming> materials;
    std::vector<Renaming> skeletonLinks;
    std::vector<Renaming> animations;

    bool operator==(const EditOptions&) const = default;
};

// Both note each name that matches nothing. Edge lists are left stale.
void stripModel(Model& model, const EditOptions& options, const Place& place, Diagnostics& diagnostics);
void renameInModel(Model& model, const EditOptions& options, const Place& place, Diagnostics& diagnostics);

}  // namespace ogrecook
