#pragma once

// Backends draw smooth-shaded triangles and nothing else. Flat shading, lines and points are made of those here,
// because the three APIs disagree on every one of them.

#include "runtime/stage/placed_vertices.h"

namespace ogrecook::runtime {

// The two triangles of a quad whose corners are top left, bottom left, top right and bottom right.
inline constexpr std::size_t kCornersPerQuad = 4;
inline constexpr std::array<std::uint32_t, 6> kQuadTriangles{0, 1, 2, 2, 1, 3};

// A copy of the values at the indices.
ByteSpan gathered(ByteSpan values, std::size_t valueSize, std::span<const std::uint32_t> indices, FrameMemory& memory);
Vertices gathered(Vertices vertices, std::span<const std::uint32_t> indices, FrameMemory& memory);

// The same primitives, with a vertex for each index.
Geometry unwelded(const Geometry& geometry, FrameMemory& memory);

// For unwelded geometry: each primitive in the colour of its last vertex.
std::span<const pack::Rgba8> flattened(std::span<const pack::Rgba8> colours, pack::Primitive primitive,
                                       FrameMemory& memory);

struct Outline {
    std::span<const glm::vec3> positions;    // in view space
    std::span<const std::uint32_t> sources;  // for each position, the vertex whose other attributes it takes
    std::span<const std::uint32_t> indices;
};

struct OutlineStyle {
    pack::PolygonMode mode = pack::PolygonMode::Solid;
    pack::Culling culling = pack::Culling::None;
    float pointSize = 1;
    glm::mat4 viewToClip{1};
    PixelRectangle pixels;
};

// Lines, points, or the edges or corners of the triangles that survive culling, as quads that cover their pixels.
Outline outlineOf(const Geometry& geometry, const PlacedVertices& placed, const OutlineStyle& style);

}  // namespace ogrecook::runtime
