#pragma once

#include "formats/mesh/mesh.h"

namespace ogrecook {

constexpr uint32_t kMostExtremes = 1024;

// Gives each submesh up to `count` of its vertices, far apart, by which the engine sorts it when it is transparent.
void generateExtremes(Mesh& mesh, uint32_t count);

}  // namespace ogrecook
