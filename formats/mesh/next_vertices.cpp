#include "formats/mesh/next_vertices.h"

#include <functional>
#include <glm/gtc/quaternion.hpp>
#include <map>

namespace ogrecook {
namespace {

struct UnpackedElement {
    VertexElement element;
    std::function<Vec4(size_t vertex)> valueAt;  // empty where the bytes stay as they are
    ElementView source;
};

// A QTangent is the rotation that takes X to the normal and Y to the tangent. Its sign is the handedness.
Vec4 axisOfQTangent(Vec4 packed, Vec3 axis) {
    return {glm::normalize(Quat(packed.w, packed.x, packed.y, packed.z)) * axis, packed.w < 0 ? -1 : 1};
}

std::vector<UnpackedElement> unpackedElements(const VertexData& vertices) {
    std::vector<UnpackedElement> unpacked;
    for (const VertexElement& element : vertices.elements) {
        const ElementView source = vertices.view(element);
        const auto add = [&](Semantic semantic, ElementType type, std::function<Vec4(size_t)> valueAt) {
            unpacked.push_back({{element.binding, type, semantic, 0, element.index}, std::move(valueAt), source});
        };
        const Semantic semantic = element.semantic;
        if (semantic == Semantic::BlendWeights || semantic == Semantic::BlendIndices) continue;
        if (semantic == Semantic::Normal && element.type == ElementType::Short4Norm) {
            add(semantic, ElementType::Float3, [=](size_t i) { return axisOfQTangent(source[i], {1, 0, 0}); });
            if (vertices.findElement(Semantic::Tangent, element.index) != nullptr) continue;
            add(Semantic::Tangent, ElementType::Float4, [=](size_t i) { return axisOfQTangent(source[i], {0, 1, 0}); });
        } else if (element.type == ElementType::Half2) {
            add(semantic, ElementType::Float2, [=](size_t i) { return source[i]; });
        } else if (element.type == ElementType::Half4) {
            const bool padded = semantic == Semantic::Position || semantic == Semantic::Normal;
            add(semantic, padded ? ElementType::Float3 : ElementType::Float4, [=](size_t i) { return source[i]; });
        } else {
            add(semantic, element.type, {});
        }
    }
    return unpacked;
}

}  // namespace

std::optional<ElementType> nextElementType(uint16_t number) {
    constexpr uint16_t kHalf2 = 35;
    constexpr uint16_t kHalf4 = 36;
    if (number < kHalf2) return static_cast<ElementType>(number);
    if (number > kHalf4) return std::nullopt;
    return number == kHalf2 ? ElementType::Half2 : ElementType::Half4;
}

void unpackNextVertices(VertexData& vertices) {
    std::map<int, std::vector<UnpackedElement>> byBuffer;
    for (UnpackedElement& each : unpackedElements(vertices)) {
        const bool skinned = !vertices.weights.empty() &&
                             (each.element.semantic == Semantic::Position || each.element.semantic == Semantic::Normal);
        byBuffer[2 * each.element.binding + (skinned ? 0 : 1)].push_back(std::move(each));
    }
    std::vector<VertexElement> elements;
    std::vector<VertexBuffer> buffers;
    for (auto& [order, members] : byBuffer) {
        VertexBuffer& buffer = buffers.emplace_back(VertexBuffer{static_cast<uint16_t>(buffers.size())});
        for (UnpackedElement& each : members) {
            each.element.binding = buffer.binding;
            each.element.offset = buffer.stride;
            buffer.stride += formatOf(each.element.type).size;
            elements.push_back(each.element);
        }
        Bytes bytes(size_t{vertices.count} * buffer.stride);
        for (const UnpackedElement& each : members) {
            for (size_t vertex = 0; vertex < vertices.count; ++vertex) {
                uint8_t* target = &bytes[vertex * buffer.stride + each.element.offset];
                if (each.valueAt) {
                    encodeElement(each.element.type, each.valueAt(vertex), target);
                } else {
                    std::memcpy(target, each.source.at(vertex), formatOf(each.element.type).size);
                }
            }
        }
        buffer.data = Blob::from(std::move(bytes));
    }
    vertices.elements = std::move(elements);
    vertices.buffers = std::move(buffers);
}

}  // namespace ogrecook
