#include "converters/geometry/streams.h"

#include "converters/geometry/buffers.h"
#include "formats/base/parallel.h"

namespace ogrecook {

VertexData toVertexData(VertexStreams streams) {
    VertexData vertices{.count = static_cast<uint32_t>(streams.positions.size())};
    const auto add = [&](Semantic semantic, ElementType type, Blob data, size_t index = 0) {
        if (data.empty() && semantic != Semantic::Position) return;
        appendElement(vertices, {semantic, static_cast<uint16_t>(index), type, std::move(data)});
    };
    add(Semantic::Position, ElementType::Float3, Blob::from(std::move(streams.positions)));
    add(Semantic::Normal, ElementType::Float3, Blob::from(std::move(streams.normals)));
    add(Semantic::Diffuse, ElementType::ColourAbgr, encodeStream(streams.colours, ElementType::ColourAbgr));
    for (size_t set = 0; set < streams.texCoords.size(); ++set) {
        add(Semantic::TexCoord, ElementType::Float2, Blob::from(std::move(streams.texCoords[set])), set);
    }
    add(Semantic::Tangent, ElementType::Float4, Blob::from(std::move(streams.tangents)));
    vertices.weights = std::move(streams.weights);
    arrangeBuffers(vertices, vertices.weights.empty() ? Deformed::Nothing : Deformed::PositionsAndNormals);
    return vertices;
}

VertexStreams toStreams(const VertexData& vertices) {
    VertexStreams streams{.positions = readPositions(vertices),
                          .normals = readStream<Vec3>(vertices, Semantic::Normal),
                          .tangents = readStream<Vec4>(vertices, Semantic::Tangent),
                          .colours = readStream<Vec4>(vertices, Semantic::Diffuse),
                          .weights = vertices.weights};
    for (const VertexElement& element : vertices.elements) {
        if (element.semantic != Semantic::TexCoord) continue;
        if (element.index >= streams.texCoords.size()) streams.texCoords.resize(element.index + 1);
        streams.texCoords[element.index] = readStream<Vec2>(vertices, Semantic::TexCoord, element.index);
    }
    return streams;
}

template <class T>
std::vector<T> readStream(const VertexData& vertices, Semantic semantic, uint16_t index) {
    const VertexElement* element = vertices.findElement(semantic, index);
    if (element == nullptr) return {};
    const ElementView view = vertices.view(*element);
    const ElementFormat& format = formatOf(view.type);
    const bool asStored = format.scalar == ElementFormat::Scalar::Float && format.size >= sizeof(T);
    std::vector<T> stream(vertices.count);
    parallelRanges(stream.size(), kVerticesPerTask, [&](size_t begin, size_t end) {
        for (size_t vertex = begin; vertex < end; ++vertex) {
            stream[vertex] = asStored ? loadUnaligned<T>(view.at(vertex)) : T(view[vertex]);
        }
    });
    return stream;
}

template std::vector<Vec2> readStream(const VertexData&, Semantic, uint16_t);
template std::vector<Vec3> readStream(const VertexData&, Semantic, uint16_t);
template std::vector<Vec4> readStream(const VertexData&, Semantic, uint16_t);

std::vector<Vec3> readPositions(const VertexData& vertices) {
    std::vector<Vec3> positions = readStream<Vec3>(vertices, Semantic::Position);
    positions.resize(vertices.count, Vec3(0));
    return positions;
}

}  // namespace ogrecook
