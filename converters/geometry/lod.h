#pragma once

#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh.h"

namespace ogrecook {

// Each list has an entry a level. One that is short is continued, and one that is empty has its default.
struct LodOptions {
    uint32_t levels = 0;              // to generate; 0 for as many as the lists describe
    std::vector<float> reductions;    // the share of the full mesh's triangles that is gone
    std::vector<float> errors;        // how far a vertex of the full mesh may lie from the level, in its units
    std::vector<float> distances;     // by default, where the error shrinks to two pixels
    std::vector<float> pixelCounts;   // in place of distances
    std::vector<std::string> meshes;  // manual levels, after the generated ones
    uint32_t verticesPerLevel = 0;    // in place of reductions: how many more are gone at each level
    bool fromBox = false;             // distances are from the bounding box, not the sphere

    bool operator==(const LodOptions&) const = default;

    size_t generatedLevels() const;
};

// Throws a usage error where the options contradict each other.
void checkLodOptions(const LodOptions& options);

// Replaces the mesh's levels, and notes each one's triangle count and measured error. A level that would be no
// simpler than the one before is left out. Strips and fans become lists; edge lists are left stale.
void generateLods(Mesh& mesh, const LodOptions& options, const Place& place, Diagnostics& diagnostics);

void removeLods(Mesh& mesh);

}  // namespace ogrecook
