#include "converters/geometry/elements.h"

#include <algorithm>

#include "converters/geometry/buffers.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/surface.h"
#include "converters/geometry/vertex_set.h"

namespace ogrecook {

void packNormals(Mesh& mesh, const Place& place, Diagnostics& diagnostics) {
    constexpr ElementType kPacked = ElementType::Int1010102Norm;
    bool packedSkin = false;
    for (const VertexSet& set : vertexSetsOf(mesh)) {
        std::vector<ElementStream> streams;
        for (const VertexElement& element : set.vertices->elements) {
            const bool normal = element.semantic == Semantic::Normal;
            if (element.type == kPacked || !(normal || element.semantic == Semantic::Tangent)) continue;
            if (normal && set.animatesNormals()) {
                diagnostics.note(
                    "normals/not-packed", place,
                    fmt::format("the normals of {} stay floats, since they are animated", set.description()));
                continue;
            }
            std::vector<Vec4> values = readStream<Vec4>(*set.vertices, element.semantic, element.index);
            for (Vec4& value : values) value = {unitOrZero(value), value.w < 0 ? -1 : 1};
            streams.push_back({element.semantic, element.index, kPacked, encodeStream(values, kPacked)});
            packedSkin = packedSkin || (normal && !set.vertices->weights.empty());
        }
        if (!streams.empty()) putElements(*set.vertices, streams);
    }
    if (!packedSkin) return;
    diagnostics.warning("normals/packed-skin", place,
                        "packed normals can be skinned by a vertex shader, but not by OGRE's software skinning");
}

void convertColours(Mesh& mesh, std::optional<ElementType> type, std::optional<ElementType> unstated) {
    for (VertexData* vertices : mesh.vertexSets()) {
        std::vector<ElementStream> streams;
        for (VertexElement& element : vertices->elements) {
            if (element.semantic != Semantic::Diffuse && element.semantic != Semantic::Specular) continue;
            if (element.type == ElementType::Colour) element.type = unstated.value_or(element.type);
            const ElementFormat& format = formatOf(element.type);
            if (!type || *type == element.type || format.size != 4 || format.components != 4) continue;
            const std::vector<Vec4> colours = readStream<Vec4>(*vertices, element.semantic, element.index);
            streams.push_back({element.semantic, element.index, *type, encodeStream(colours, *type)});
        }
        if (!streams.empty()) putElements(*vertices, streams);
    }
}

void joinTexCoords(Mesh& mesh, uint16_t first, uint16_t second, const Place& place, Diagnostics& diagnostics) {
    const auto [low, high] = std::minmax(first, second);
    for (const VertexSet& set : vertexSetsOf(mesh)) {
        VertexData& vertices = *set.vertices;
        const VertexElement* lowElement = vertices.findElement(Semantic::TexCoord, low);
        const VertexElement* highElement = vertices.findElement(Semantic::TexCoord, high);
        if (lowElement == nullptr || highElement == nullptr) continue;
        const int lowCount = formatOf(lowElement->type).components;
        const int count = lowCount + formatOf(highElement->type).components;
        if (count > 4 || std::max(lowElement->type, highElement->type) > ElementType::Float4) {
            diagnostics.warning("mesh/sets-not-joined", place,
                                fmt::format("texture coordinate sets {} and {} of {} do not fit four floats", low, high,
                                            set.description()));
            continue;
        }
        std::vector<Vec4> joined = readStream<Vec4>(vertices, Semantic::TexCoord, low);
        const ElementView rest = vertices.view(*highElement);
        for (size_t vertex = 0; vertex < joined.size(); ++vertex) {
            for (int i = lowCount; i < count; ++i) joined[vertex][i] = rest[vertex][i - lowCount];
        }
        const auto type = static_cast<ElementType>(count - 1);
        const ElementStream stream{Semantic::TexCoord, low, type, encodeStream(joined, type)};
        putElements(vertices, {&stream, 1});
        dropElements(vertices, [unwanted = high](const VertexElement& element) {
            return element.semantic == Semantic::TexCoord && element.index == unwanted;
        });
    }
}

}  // namespace ogrecook
