#pragma once

// From the buffers of an OGRE mesh to the streams of a pack.

#include "formats/mesh/mesh.h"
#include "formats/pack/scene.h"
#include "formats/pack/writer.h"

namespace ogrecook {

// Keeps the order of the vertices. Returns the index of the vertex set.
pack::Index addVertexSet(pack::Writer& writer, const VertexData& vertices);

// Nothing for tessellation patches and primitives with adjacency, which only shaders can draw.
std::optional<pack::Primitive> primitiveOf(Operation operation);

// The plain list that strips and fans stand for.
pack::Stream<uint32_t> addIndexList(pack::Writer& writer, Operation operation, std::span<const uint32_t> indices);

}  // namespace ogrecook
