#pragma once

// The working form of vertices: a stream for each attribute. Importers fill streams in and exporters read them out.
// Operations on a whole mesh take out only the streams that they need, so the others keep their exact bytes.

#include "formats/mesh/mesh.h"

namespace ogrecook {

// Each stream is empty, or as long as `positions`.
struct VertexStreams {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec4> tangents;  // w is the handedness
    std::vector<Vec4> colours;   // red, green, blue, alpha
    std::vector<std::vector<Vec2>> texCoords;
    std::vector<BoneWeight> weights;  // any number for a vertex, in any order
};

// Interleaves the streams, laid out for skinning if there are weights. Colours take a byte a channel.
VertexData toVertexData(VertexStreams streams);

// Decodes whatever types the elements have. Texture coordinate sets keep their numbers; one that is absent is empty.
VertexStreams toStreams(const VertexData& vertices);

// One attribute as Vec2, Vec3 or Vec4, or nothing where the vertices lack it.
template <class T>
std::vector<T> readStream(const VertexData& vertices, Semantic semantic, uint16_t index = 0);

// The positions, all zero where the vertices have none.
std::vector<Vec3> readPositions(const VertexData& vertices);

}  // namespace ogrecook
