#pragma once

#include "runtime/stage/placed_vertices.h"

namespace ogrecook::runtime {

// A layer's texture coordinates are `matrix` times each value. Whatever is linear stays in the matrix, so that stored
// coordinates are drawn from where they lie.
struct LayerCoordinates {
    ByteSpan values;
    std::uint32_t width = 0;  // floats a value; 0 where there are none
    glm::mat4 matrix{1};
};

LayerCoordinates coordinatesOf(const pack::Pack& pack, const pack::Layer& layer, bool cube,
                               const PlacedVertices& placed, const View& view, double time);

// Whether they take work at each vertex.
bool computesCoordinates(const pack::Pack& pack, const pack::Layer& layer);

}  // namespace ogrecook::runtime
