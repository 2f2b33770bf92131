#include "runtime/stage/primitives.h"

#include <glm/matrix.hpp>
#include <numeric>

namespace ogrecook::runtime {
namespace {

template <typename T>
void gatherInPlace(std::span<const T>& values, std::span<const std::uint32_t> indices, FrameMemory& memory) {
    if (values.empty()) return;
    const std::span<T> copy = memory.allocate<T>(indices.size());
    for (std::size_t index = 0; index < indices.size(); ++index) copy[index] = values[indices[index]];
    values = copy;
}

class OutlineBuilder {
public:
    OutlineBuilder(const PlacedVertices& placed, const OutlineStyle& style, std::size_t mostQuads)
        : placed_(placed),
          style_(style),
          unitsPerPixel_(2 / (style.viewToClip[0][0] * static_cast<float>(style.pixels.width)),
                         2 / (style.viewToClip[1][1] * static_cast<float>(style.pixels.height))),
          positions_(placed.memory.allocate<glm::vec3>(mostQuads * kCornersPerQuad)),
          sources_(placed.memory.allocate<std::uint32_t>(mostQuads * kCornersPerQuad)),
          indices_(placed.memory.allocate<std::uint32_t>(mostQuads * kQuadTriangles.size())) {}

    bool isCulled(std::span<const std::uint32_t> corners) const {
        if (corners.size() < 3 || style_.culling == pack::Culling::None) return false;
        const float area =
            glm::determinant(glm::mat3(projected(corners[0]), projected(corners[1]), projected(corners[2])));
        return (area > 0) == (style_.culling == pack::Culling::Anticlockwise);
    }

    void addPoint(std::uint32_t vertex) {
        const float half = style_.pointSize / 2;
        addQuad(vertex, vertex, {half, 0}, {0, half});
    }

    // One pixel for each step along its longer axis, as OpenGL draws a line.
    void addLine(std::uint32_t from, std::uint32_t to) {
        const glm::vec3 start = projected(from);
        const glm::vec3 end = projected(to);
        const glm::vec2 run = glm::abs(glm::vec2(end) * start.z - glm::vec2(start) * end.z) *
                              glm::vec2(style_.pixels.width, style_.pixels.height);
        addQuad(from, to, {0, 0}, run.x >= run.y ? glm::vec2(0, 0.5F) : glm::vec2(0.5F, 0));
    }

    Outline finish() const {
        return {positions_.first(cornerCount_), sources_.first(cornerCount_), indices_.first(indexCount_)};
    }

private:
    // Clip x, y and w: these stay meaningful behind the camera, where dividing would not.
    glm::vec3 projected(std::uint32_t vertex) const {
        const glm::vec4 clip = style_.viewToClip * glm::vec4(placed_.viewPosition(vertex), 1);
        return {clip.x, clip.y, clip.w};
    }

    // The offsets are in pixels.
    void addQuad(std::uint32_t from, std::uint32_t to, const glm::vec2& along, const glm::vec2& across) {
        for (const std::uint32_t index : kQuadTriangles) indices_[indexCount_++] = cornerCount_ + index;
        addEnd(from, -along, across);
        addEnd(to, along, across);
    }
    void addEnd(std::uint32_t vertex, const glm::vec2& along, const glm::vec2& across) {
        const glm::vec3 position = placed_.viewPosition(vertex);
        const float w = style_.viewToClip[2][3] * position.z + style_.viewToClip[3][3];
        for (const glm::vec2& offset : {along - across, along + across}) {
            sources_[cornerCount_] = vertex;
            positions_[cornerCount_++] = position + glm::vec3(offset * unitsPerPixel_ * w, 0);
        }
    }

    const PlacedVertices& placed_;
    const OutlineStyle& style_;
    glm::vec2 unitsPerPixel_;  // where w is 1
    std::span<glm::vec3> positions_;
    std::span<std::uint32_t> sources_;
    std::span<std::uint32_t> indices_;
    std::uint32_t cornerCount_ = 0;
    std::size_t indexCount_ = 0;
};

}  // namespace

ByteSpan gathered(ByteSpan values, std::size_t valueSize, std::span<const std::uint32_t> indices, FrameMemory& memory) {
    if (values.empty()) return {};
    const std::span<std::uint8_t> copy = memory.allocate<std::uint8_t>(indices.size() * valueSize);
    for (std::size_t index = 0; index < indices.size(); ++index)
        std::memcpy(&copy[index * valueSize], &values[indices[index] * valueSize], valueSize);
    return copy;
}

Vertices gathered(Vertices vertices, std::span<const std::uint32_t> indices, FrameMemory& memory) {
    gatherInPlace(vertices.positions, indices, memory);
    gatherInPlace(vertices.normals, indices, memory);
    gatherInPlace(vertices.colours, indices, memory);
    gatherInPlace(vertices.directions, indices, memory);
    for (auto& set : vertices.coordinates) gatherInPlace(set, indices, memory);
    return vertices;
}

Geometry unwelded(const Geometry& geometry, FrameMemory& memory) {
    const Vertices vertices = gathered(geometry.vertices, geometry.indices, memory);
    const std::span<std::uint32_t> indices = memory.allocate<std::uint32_t>(geometry.indices.size());
    std::iota(indices.begin(), indices.end(), 0U);
    return {vertices, indices, geometry.primitive};
}

std::span<const pack::Rgba8> flattened(std::span<const pack::Rgba8> colours, pack::Primitive primitive,
                                       FrameMemory& memory) {
    const std::size_t corners = cornersOf(primitive);
    const std::span<pack::Rgba8> flat = memory.allocate<pack::Rgba8>(colours.size());
    for (std::size_t vertex = 0; vertex < flat.size(); ++vertex)
        flat[vertex] = colours[vertex - vertex % corners + corners - 1];
    return flat;
}

Outline outlineOf(const Geometry& geometry, const PlacedVertices& placed, const OutlineStyle& style) {
    const std::size_t count = cornersOf(geometry.primitive);
    OutlineBuilder builder(placed, style, geometry.indices.size());
    for (std::size_t first = 0; first < geometry.indices.size(); first += count) {
        const std::span<const std::uint32_t> corners = geometry.indices.subspan(first, count);
        if (builder.isCulled(corners)) continue;
        if (count == 2) {
            builder.addLine(corners[0], corners[1]);
        } else if (count == 1 || style.mode == pack::PolygonMode::Points) {
            for (const std::uint32_t corner : corners) builder.addPoint(corner);
        } else {
            for (std::size_t corner = 0; corner < count; ++corner)
                builder.addLine(corners[corner], corners[(corner + 1) % count]);
        }
    }
    return builder.finish();
}

}  // namespace ogrecook::runtime
