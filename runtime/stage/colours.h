#pragma once

#include "runtime/stage/lights.h"
#include "runtime/stage/placed_vertices.h"

namespace ogrecook::runtime {

struct VertexColours {
    std::span<const pack::Rgba8> diffuse;   // empty: all white
    std::span<const pack::Rgba8> specular;  // added after texturing; empty: all black
};

// OpenGL's fixed-function lighting: Blinn-Phong at each vertex, for a viewer at the origin.
VertexColours litColours(const PlacedVertices& placed, const pack::Lighting& lighting, const LightGroup& lights,
                         const glm::vec3& ambient);

// By the pass's colour and alpha sources.
VertexColours unlitColours(const PlacedVertices& placed, const pack::Pass& pass);

// Whether the pass's colours take work at each vertex, rather than being stored ones or white.
bool computesColours(const pack::Pass& pass, const Vertices& vertices);

}  // namespace ogrecook::runtime
