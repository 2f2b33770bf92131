#pragma once

#include <span>

#include "formats/pack/pack.h"
#include "formats/pack/scene.h"

namespace ogrecook::runtime {

// Vertex streams, as in pack::VertexSet. Each may point into the pack, and is then never copied,
// or at anything that lasts until the frame is drawn: FrameMemory, or a part's own cache.
struct Vertices {
    std::span<const glm::vec3> positions;
    std::span<const glm::vec3> normals;
    std::span<const pack::Rgba8> colours;
    std::span<const glm::vec3> directions;
    std::array<std::span<const glm::vec2>, pack::kMaxCoordinateSets> coordinates;
};

struct Geometry {
    Vertices vertices;
    std::span<const std::uint32_t> indices;  // each below vertices.positions.size()
    pack::Primitive primitive = pack::Primitive::Triangles;
};

Vertices verticesOf(const pack::Pack& pack, const pack::VertexSet& set);
Geometry geometryOf(const pack::Pack& pack, const pack::Submesh& submesh);

// The indices that make one primitive.
std::size_t cornersOf(pack::Primitive primitive);

}  // namespace ogrecook::runtime
