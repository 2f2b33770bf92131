#include "converters/cook/mesh_streams.h"

#include "converters/cook/surface.h"
#include "converters/geometry/triangles.h"
#include "formats/base/parallel.h"
#include "formats/pack/colour.h"

namespace ogrecook {
namespace {

constexpr size_t kVerticesPerTask = 32768;

template <class T>
void copyElement(const ElementView& view, std::span<T> target, size_t begin, size_t end) {
    if constexpr (std::is_same_v<T, pack::Rgba8>) {
        for (size_t i = begin; i < end; ++i) target[i] = pack::toRgba8(view[i]);
    } else if (view.type == (T::length() == 2 ? ElementType::Float2 : ElementType::Float3)) {
        for (size_t i = begin; i < end; ++i) target[i] = loadUnaligned<T>(view.at(i));
    } else {
        for (size_t i = begin; i < end; ++i) target[i] = T(view[i]);
    }
}

template <class T>
void addElement(pack::Writer& writer, const VertexData& vertices, const VertexElement* element,
                pack::Stream<T>& stream) {
    if (!element) return;
    const auto reserved = writer.reserve<T, pack::Heap::Geometry>(vertices.count);
    const ElementView view = vertices.view(*element);
    parallelRanges(vertices.count, kVerticesPerTask,
                   [&](size_t begin, size_t end) { copyElement(view, reserved.values, begin, end); });
    stream = reserved.run;
}

}  // namespace

pack::Index addVertexSet(pack::Writer& writer, const VertexData& vertices) {
    pack::VertexSet set;
    addElement(writer, vertices, vertices.findElement(Semantic::Position), set.positions);
    addElement(writer, vertices, vertices.findElement(Semantic::Normal), set.normals);
    addElement(writer, vertices, vertices.findElement(Semantic::Diffuse), set.colours);
    for (uint16_t index = 0; index < pack::kMaxCoordinateSets; ++index) {
        const VertexElement* element = vertices.findElement(Semantic::TexCoord, index);
        addElement(writer, vertices, element, set.coordinates[index]);
        if (element && set.directions.empty() && formatOf(element->type).components >= 3)
            addElement(writer, vertices, element, set.directions);
    }
    return writer.add(set);
}

std::optional<pack::Primitive> primitiveOf(Operation operation) {
    switch (operation) {
        case Operation::PointList: return pack::Primitive::Points;
        case Operation::LineList:
        case Operation::LineStrip: return pack::Primitive::Lines;
        case Operation::TriangleList:
        case Operation::TriangleStrip:
        case Operation::TriangleFan: return pack::Primitive::Triangles;
    }
    return {};
}

pack::Stream<uint32_t> addIndexList(pack::Writer& writer, Operation operation, std::span<const uint32_t> indices) {
    std::vector<uint32_t> list;
    switch (operation) {
        case Operation::PointList: return writer.addStream(indices);
        case Operation::LineList: return writer.addStream(indices.first(indices.size() / 2 * 2));
        case Operation::TriangleList: return writer.addStream(indices.first(indices.size() / 3 * 3));
        case Operation::LineStrip:
            for (size_t i = 1; i < indices.size(); ++i) list.insert(list.end(), {indices[i - 1], indices[i]});
            break;
        case Operation::TriangleStrip:
        case Operation::TriangleFan: list = triangleList(operation, indices); break;
    }
    return writer.addStream(list);
}

}  // namespace ogrecook
