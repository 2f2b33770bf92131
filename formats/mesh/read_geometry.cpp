// Vertices, weights and indices of a binary mesh.

#include <algorithm>

#include "formats/mesh/mesh_reading.h"
#include "formats/mesh/next_vertices.h"
#include "formats/mesh/vertex_swapping.h"

namespace ogrecook {
namespace {

VertexElement readElement(MeshReading& in) {
    ChunkReader& reader = in.reader;
    VertexElement element{reader.read<uint16_t>(), reader.read<ElementType>(), reader.read<Semantic>(),
                          reader.read<uint16_t>(), reader.read<uint16_t>()};
    if (in.next == NextRevision::LegacyV1) {
        element.type = nextElementType(static_cast<uint16_t>(element.type)).value_or(element.type);
    }
    if (!isKnown(element.type) || !isKnown(element.semantic)) {
        reader.failChunk("mesh/bad-declaration",
                         fmt::format("a vertex element of type {} and semantic {} is unknown",
                                     static_cast<int>(element.type), static_cast<int>(element.semantic)));
    }
    return element;
}

void readDeclaredBuffers(MeshReading& in, VertexData& vertices) {
    ChunkReader& reader = in.reader;
    while (true) {
        reader.describe("a vertex declaration");
        if (reader.enter(MeshChunk::Declaration)) {
            while (reader.enter(MeshChunk::Element)) vertices.elements.push_back(readElement(in));
        } else if (reader.enter(MeshChunk::Buffer)) {
            const auto binding = reader.read<uint16_t>();
            const auto stride = reader.read<uint16_t>();
            reader.expect(MeshChunk::BufferData, "the vertex buffer's data");
            readBufferData(in, vertices, binding, stride);
        } else {
            return;
        }
    }
}

// Before v1.30 each attribute is an array of its own.
void readAttributeArrays(MeshReading& in, VertexData& vertices) {
    ChunkReader& reader = in.reader;
    const auto readArray = [&](Semantic semantic, ElementType type, uint16_t index) {
        const auto binding = static_cast<uint16_t>(vertices.buffers.size());
        vertices.elements.push_back({binding, type, semantic, 0, index});
        readBufferData(in, vertices, binding, formatOf(type).size);
    };
    readArray(Semantic::Position, ElementType::Float3, 0);
    for (uint16_t texCoordSets = 0;;) {
        if (reader.enter(MeshChunk::NormalArray)) {
            readArray(Semantic::Normal, ElementType::Float3, 0);
        } else if (reader.enter(MeshChunk::ColourArray)) {
            readArray(Semantic::Diffuse, ElementType::Colour, 0);
        } else if (reader.enter(MeshChunk::TexCoordArray)) {
            const auto dimensions = reader.read<uint16_t>();
            if (dimensions < 1 || dimensions > 4) {
                reader.failChunk("mesh/bad-declaration",
                                 fmt::format("texture coordinates of {} dimensions", dimensions));
            }
            readArray(Semantic::TexCoord, static_cast<ElementType>(dimensions - 1), texCoordSets++);
        } else {
            return;
        }
    }
}

// For attribute arrays only, where element and buffer go together.
void turnVDownward(VertexData& vertices) {
    for (const VertexElement& element : vertices.elements) {
        if (element.semantic != Semantic::TexCoord || element.type != ElementType::Float2) continue;
        Blob& data = vertices.buffers[element.binding].data;
        std::vector<Vec2> coordinates = ByteReader(data.bytes(), "").readArray<Vec2>(vertices.count);
        for (Vec2& coordinate : coordinates) coordinate.y = 1 - coordinate.y;
        data = Blob::from(std::move(coordinates));
    }
}

}  // namespace

void readBufferData(MeshReading& in, VertexData& vertices, uint16_t binding, uint16_t stride) {
    in.reader.describe("a vertex buffer");
    const size_t start = in.reader.offset();
    const size_t size = in.reader.take(uint64_t{vertices.count} * stride).size();
    vertices.buffers.push_back({binding, stride, in.contents.slice(start, size)});
}

Operation readOperation(ChunkReader& reader) {
    const auto operation = reader.read<Operation>();
    if (!toString(operation).empty()) return operation;
    reader.failChunk("mesh/unknown-operation",
                     fmt::format("operation type {} is unknown", static_cast<int>(operation)));
}

void settleVertices(MeshReading& in, size_t start, VertexData& vertices) {
    ChunkReader& reader = in.reader;
    if (const std::string problem = declarationProblem(vertices); !problem.empty()) {
        reader.describe("the vertices");
        reader.require(kChunkHeaderSize);  // at the end of the file, the likelier cause
        fail("mesh/bad-declaration", reader.placeAt(start), problem);
    }
    if (reader.order() == ByteOrder::Big) {
        for (VertexBuffer& buffer : vertices.buffers) buffer.data = Blob::from(swappedVertices(vertices, buffer));
    }
}

VertexData readGeometry(MeshReading& in) {
    ChunkReader& reader = in.reader;
    const size_t start = reader.chunkStart();
    reader.describe("the vertices");
    VertexData vertices{.count = in.version == MeshVersion::V1_00 ? reader.read<uint16_t>() : reader.read<uint32_t>()};
    if (in.traits().geometry == MeshTraits::Geometry::Arrays) {
        readAttributeArrays(in, vertices);
    } else {
        readDeclaredBuffers(in, vertices);
    }
    if (vertices.count == 0 && vertices.buffers.empty()) vertices.elements.clear();
    settleVertices(in, start, vertices);
    if (in.traits().upwardV) turnVDownward(vertices);
    return vertices;
}

void readWeights(MeshReading& in, MeshChunk id, std::optional<VertexData>& vertices) {
    ChunkReader& reader = in.reader;
    reader.describe("a bone weight");
    if (!vertices) reader.failChunk("mesh/no-vertices", "a bone weight is given where there are no vertices");
    const bool narrow = in.version == MeshVersion::V1_00;
    std::vector<BoneWeight>& weights = vertices->weights;
    do {
        const uint32_t vertex = narrow ? reader.read<uint16_t>() : reader.read<uint32_t>();
        if (vertex >= vertices->count) {
            reader.failChunk("mesh/index-out-of-range", outOfRange("a bone weight", "vertex", vertex, vertices->count));
        }
        const BoneWeight weight{vertex, reader.read<uint16_t>(), reader.read<float>()};
        if (weights.empty()) weights.reserve(1 + reader.countRun(static_cast<uint16_t>(id), kWeightSize));
        weights.push_back(weight);
    } while (reader.enter(id));
}

PlacedIndices readIndexValues(ChunkReader& reader, uint64_t count, bool wide) {
    reader.describe("an index list");
    PlacedIndices placed{{.wide = wide}, reader.offset()};
    if (wide) {
        placed.indices.values = reader.readArray<uint32_t>(count);
    } else {
        const std::vector<uint16_t> narrow = reader.readArray<uint16_t>(count);
        placed.indices.values.assign(narrow.begin(), narrow.end());
    }
    return placed;
}

PlacedIndices readIndices(MeshReading& in) {
    if (in.version == MeshVersion::V1_00) return readIndexValues(in.reader, 3 * in.reader.read<uint16_t>(), false);
    const auto count = in.reader.read<uint32_t>();
    return readIndexValues(in.reader, count, in.reader.readBool());
}

void checkIndices(const MeshReading& in, const Indices& indices, size_t offset, size_t subMesh) {
    const std::string user = fmt::format("submesh {}", subMesh);
    if (!in.mesh.subMeshes[subMesh].vertices && !in.mesh.sharedVertices) {
        fail("mesh/no-vertices", in.reader.placeAt(offset), user + " uses the shared vertices, and there are none");
    }
    const uint32_t count = in.mesh.verticesOf(in.mesh.subMeshes[subMesh]).count;
    const auto bad = std::find_if(indices.values.begin(), indices.values.end(), [&](uint32_t i) { return i >= count; });
    if (bad == indices.values.end()) return;
    const size_t at = offset + (bad - indices.values.begin()) * (indices.wide ? sizeof(uint32_t) : sizeof(uint16_t));
    fail("mesh/index-out-of-range", in.reader.placeAt(at), outOfRange(user, "vertex", *bad, count));
}

}  // namespace ogrecook
