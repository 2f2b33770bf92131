#include "formats/mesh/vertex_swapping.h"

namespace ogrecook {

Bytes swappedVertices(const VertexData& vertices, const VertexBuffer& buffer) {
    Bytes bytes(buffer.data.bytes().begin(), buffer.data.bytes().end());
    for (const VertexElement& element : vertices.elements) {
        if (element.binding != buffer.binding) continue;
        const ElementFormat& format = formatOf(element.type);
        for (size_t at = element.offset; at < bytes.size(); at += buffer.stride) {
            reverseWords({&bytes[at], format.size}, format.wordSize);
        }
    }
    return bytes;
}

}  // namespace ogrecook
