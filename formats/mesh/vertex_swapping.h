#pragma once

#include "formats/mesh/vertex_data.h"

namespace ogrecook {

// A buffer's bytes in the other byte order. The declaration must be valid.
Bytes swappedVertices(const VertexData& vertices, const VertexBuffer& buffer);

}  // namespace ogrecook
