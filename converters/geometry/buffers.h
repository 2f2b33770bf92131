#pragma once

// Changes to which elements vertices have, and to how buffers hold them.

#include <functional>
#include <span>

#include "formats/mesh/mesh.h"

namespace ogrecook {

// The share of a loop over vertices or triangles that is worth another thread.
constexpr size_t kVerticesPerTask = 16384;

// Memory that is not cleared first, for a buffer whose every byte is about to be written.
struct FreshBuffer {
    explicit FreshBuffer(size_t size);

    uint8_t* bytes;
    Blob blob;
};

// An element's values, one straight after another.
struct ElementStream {
    Semantic semantic = Semantic::Position;
    uint16_t index = 0;
    ElementType type = ElementType::Float3;
    Blob data;
};

Blob encodeStream(std::span<const Vec4> values, ElementType type);

// Adds an element that the vertices lack, in a buffer of its own.
void appendElement(VertexData& vertices, ElementStream stream);

// Each stream takes the place of the element of its semantic and index, whatever its type was, or is appended.
void putElements(VertexData& vertices, std::span<const ElementStream> streams);

void dropElements(VertexData& vertices, const std::function<bool(const VertexElement&)>& unwanted);

// What animation rewrites in every frame. The engine copies and replaces whole buffers, so these need one alone.
enum class Deformed { Nothing, Positions, PositionsAndNormals };

// Puts the elements in the engine's order, in as few buffers as animation allows.
void arrangeBuffers(VertexData& vertices, Deformed deformed);

// The same for each set of vertices, going by the mesh's skeleton link, poses and morph keys.
void arrangeBuffers(Mesh& mesh);

}  // namespace ogrecook
