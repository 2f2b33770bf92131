#pragma once

// The vertex formats of ogre-next, which the 1.x line either lacks or numbers otherwise.

#include "formats/mesh/vertex_data.h"

namespace ogrecook {

// Empty for a number that is no type there.
std::optional<ElementType> nextElementType(uint16_t number);

// Halves become floats, a QTangent becomes a normal and a tangent, and blend elements are left out. Elements stay
// in their buffers, except that skinned positions and normals get one to themselves, as the 1.x engines need.
void unpackNextVertices(VertexData& vertices);

}  // namespace ogrecook
