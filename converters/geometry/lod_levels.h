#pragma once

// How far each generated LOD level is reduced, and its triangles.

#include "converters/geometry/lod.h"
#include "converters/geometry/simplify.h"

namespace ogrecook {

struct MadeLod {
    Simplifier::Triangles triangles;
    float error = 0;
};

// A list's entry, or its last one multiplied by `factor` for each level beyond.
float continued(const std::vector<float>& list, size_t level, float factor);

std::vector<MadeLod> makeLods(const Mesh& mesh, const Simplifier& simplifier, const LodOptions& options);

}  // namespace ogrecook
