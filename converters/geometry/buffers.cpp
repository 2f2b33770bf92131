#include "converters/geometry/buffers.h"

#include <algorithm>
#include <map>

#include "converters/geometry/vertex_set.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

// An element of the layout being built, and where its values are now. The offset is yet to be assigned.
struct Column {
    VertexElement element;
    ElementView source;
};

// A buffer's elements are listed in the order in which they lie in it.
std::vector<Column> columnsOf(const VertexData& vertices) {
    std::vector<Column> columns;
    columns.reserve(vertices.elements.size());
    for (const VertexElement& element : vertices.elements) columns.push_back({element, vertices.view(element)});
    std::ranges::stable_sort(
        columns, {}, [](const Column& column) { return std::pair(column.element.binding, column.element.offset); });
    return columns;
}

// `Size` is 0 where it is only known at run time.
template <size_t Size>
void copyColumnOfSize(ElementView source, size_t size, size_t begin, size_t end, uint8_t* target, size_t stride) {
    for (size_t vertex = begin; vertex < end; ++vertex) {
        std::memcpy(target + vertex * stride, source.at(vertex), Size == 0 ? size : Size);
    }
}

void copyColumn(ElementView source, size_t begin, size_t end, uint8_t* target, size_t stride) {
    switch (const size_t size = formatOf(source.type).size) {
        case sizeof(float): return copyColumnOfSize<sizeof(float)>(source, size, begin, end, target, stride);
        case sizeof(Vec2): return copyColumnOfSize<sizeof(Vec2)>(source, size, begin, end, target, stride);
        case sizeof(Vec3): return copyColumnOfSize<sizeof(Vec3)>(source, size, begin, end, target, stride);
        case sizeof(Vec4): return copyColumnOfSize<sizeof(Vec4)>(source, size, begin, end, target, stride);
        default: return copyColumnOfSize<0>(source, size, begin, end, target, stride);
    }
}

Blob interleaved(const VertexData& vertices, const std::vector<Column>& columns, size_t stride) {
    for (const VertexBuffer& buffer : vertices.buffers) {
        const auto inPlace = [&](const Column& column) {
            return !buffer.data.empty() && column.source.stride == stride &&
                   column.source.first == buffer.data.data() + column.element.offset;
        };
        if (std::ranges::all_of(columns, inPlace)) return buffer.data;
    }
    // Few enough vertices that the target stays in the cache from one column to the next.
    constexpr size_t kVerticesPerPass = 2048;
    const FreshBuffer buffer(vertices.count * stride);
    parallelRanges(vertices.count, kVerticesPerPass, [&](size_t begin, size_t end) {
        for (const Column& column : columns) {
            copyColumn(column.source, begin, end, buffer.bytes + column.element.offset, stride);
        }
    });
    return buffer.blob;
}

// Columns of one binding share a buffer. Bindings are numbered afresh, since the engine refuses gaps.
void rebuildBuffers(VertexData& vertices, const std::vector<Column>& columns) {
    std::map<uint16_t, std::vector<Column>> byBinding;
    for (const Column& column : columns) byBinding[column.element.binding].push_back(column);

    std::vector<VertexElement> elements;
    std::vector<VertexBuffer> buffers;
    for (auto& [oldBinding, members] : byBinding) {
        const auto binding = static_cast<uint16_t>(buffers.size());
        uint16_t stride = 0;
        for (Column& column : members) {
            column.element.binding = binding;
            column.element.offset = stride;
            stride += formatOf(column.element.type).size;
            elements.push_back(column.element);
        }
        buffers.push_back({binding, stride, interleaved(vertices, members, stride)});
    }
    vertices.elements = std::move(elements);
    vertices.buffers = std::move(buffers);
}

uint16_t bindingFor(const VertexElement& element, Deformed deformed) {
    enum Binding : uint16_t { Moving, Still, Blending };
    switch (element.semantic) {
        case Semantic::Position: return deformed == Deformed::Nothing ? Still : Moving;
        case Semantic::Normal: return deformed == Deformed::PositionsAndNormals ? Moving : Still;
        case Semantic::BlendWeights:
        case Semantic::BlendIndices: return Blending;
        default: return Still;
    }
}

Deformed deformedIn(const VertexSet& set, bool skinned) {
    const bool normalsMove = set.animatesNormals();
    if (!normalsMove && !(set.poses.empty() && set.morphKeys.empty())) return Deformed::Positions;
    return normalsMove || skinned ? Deformed::PositionsAndNormals : Deformed::Nothing;
}

}  // namespace

FreshBuffer::FreshBuffer(size_t size) {
    std::shared_ptr<uint8_t[]> owner = std::make_unique_for_overwrite<uint8_t[]>(size);
    bytes = owner.get();
    blob = Blob(std::move(owner), {bytes, size});
}

Blob encodeStream(std::span<const Vec4> values, ElementType type) {
    const size_t size = formatOf(type).size;
    const FreshBuffer buffer(values.size() * size);
    parallelRanges(values.size(), kVerticesPerTask, [&](size_t begin, size_t end) {
        for (size_t vertex = begin; vertex < end; ++vertex) {
            encodeElement(type, values[vertex], buffer.bytes + vertex * size);
        }
    });
    return buffer.blob;
}

void appendElement(VertexData& vertices, ElementStream stream) {
    uint16_t binding = 0;
    while (vertices.findBuffer(binding) != nullptr) ++binding;
    vertices.elements.push_back({binding, stream.type, stream.semantic, 0, stream.index});
    vertices.buffers.push_back({binding, formatOf(stream.type).size, std::move(stream.data)});
}

void putElements(VertexData& vertices, std::span<const ElementStream> streams) {
    for (const ElementStream& stream : streams) {
        if (vertices.findElement(stream.semantic, stream.index) == nullptr) appendElement(vertices, stream);
    }
    std::vector<Column> columns = columnsOf(vertices);
    for (Column& column : columns) {
        for (const ElementStream& stream : streams) {
            if (stream.semantic != column.element.semantic || stream.index != column.element.index) continue;
            column.element.type = stream.type;
            column.source = {stream.type, stream.data.data(), formatOf(stream.type).size};
        }
    }
    rebuildBuffers(vertices, columns);
}

void dropElements(VertexData& vertices, const std::function<bool(const VertexElement&)>& unwanted) {
    std::vector<Column> columns = columnsOf(vertices);
    const size_t dropped = std::erase_if(columns, [&](const Column& column) { return unwanted(column.element); });
    if (dropped > 0) rebuildBuffers(vertices, columns);
}

void arrangeBuffers(VertexData& vertices, Deformed deformed) {
    std::vector<Column> columns = columnsOf(vertices);
    std::ranges::sort(columns, {},
                      [](const Column& column) { return std::pair(column.element.semantic, column.element.index); });
    for (Column& column : columns) column.element.binding = bindingFor(column.element, deformed);
    rebuildBuffers(vertices, columns);
}

void arrangeBuffers(Mesh& mesh) {
    forEachVertexSet(mesh, [&](const VertexSet& set) {
        arrangeBuffers(*set.vertices, deformedIn(set, !mesh.skeleton.empty() || !set.vertices->weights.empty()));
    });
}

}  // namespace ogrecook
