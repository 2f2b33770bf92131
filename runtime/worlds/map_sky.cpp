#include "runtime/worlds/map_sky.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <vector>

namespace ogrecook::runtime {
namespace {

// Quake 3's: cloud coordinates are interpolated across the squares, so their number shows in the picture.
constexpr int kSquaresPerSide = 8;
constexpr float kPlanetRadius = 4096;

// Right, up and outward, as a face is seen from inside.
glm::mat3 axesOfFace(size_t face) {
    constexpr std::array<std::array<glm::vec3, 2>, pack::kCubeFaces> kUpAndOutward{{{{{0, 0, 1}, {1, 0, 0}}},
                                                                                    {{{0, 0, 1}, {-1, 0, 0}}},
                                                                                    {{{0, 0, 1}, {0, 1, 0}}},
                                                                                    {{{0, 0, 1}, {0, -1, 0}}},
                                                                                    {{{-1, 0, 0}, {0, 0, 1}}},
                                                                                    {{{1, 0, 0}, {0, 0, -1}}}}};
    const auto& [up, outward] = kUpAndOutward[face];
    return {glm::cross(outward, up), up, outward};
}

// Keeps the part of a convex polygon on the positive side of a plane through the origin.
void clipPolygon(std::vector<glm::vec3>& polygon, const glm::vec3& normal) {
    const size_t count = polygon.size();
    for (size_t i = 0; i < count; ++i) {
        const glm::vec3 from = polygon[i];
        const glm::vec3 to = polygon[(i + 1) % count];
        const float fromHeight = glm::dot(from, normal);
        const float toHeight = glm::dot(to, normal);
        if (fromHeight >= 0) polygon.push_back(from);
        if (fromHeight * toHeight < 0) polygon.push_back(glm::mix(from, to, fromHeight / (fromHeight - toHeight)));
    }
    polygon.erase(polygon.begin(), polygon.begin() + static_cast<std::ptrdiff_t>(count));
}

// The grid lines that enclose what is covered of a face.
struct Squares {
    glm::ivec2 first{0};
    glm::ivec2 count{0};

    explicit Squares(const pack::Box& covered) {
        if (covered.empty()) return;
        const auto onGrid = [](const glm::vec3& point) {
            return (glm::clamp(glm::vec2(point), -1.0F, 1.0F) + 1.0F) * (kSquaresPerSide / 2.0F);
        };
        first = glm::floor(onGrid(covered.low));
        count = glm::ivec2(glm::ceil(onGrid(covered.high))) - first;
    }
};

}  // namespace

SkyCube::SkyCube(const Geometry& windows, pack::Culling culling, const glm::vec3& eye, float reach)
    : eye_(eye), reach_(reach) {
    for (size_t i = 0; i + 2 < windows.indices.size(); i += 3) {
        std::array<glm::vec3, 3> corners{};
        for (size_t k = 0; k < 3; ++k) corners[k] = windows.vertices.positions[windows.indices[i + k]] - eye;
        const bool clockwise = glm::dot(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), corners[0]) > 0;
        if (culling != (clockwise ? pack::Culling::Clockwise : pack::Culling::Anticlockwise)) addWindow(corners);
    }
}

void SkyCube::addWindow(const std::array<glm::vec3, 3>& corners) {
    constexpr std::array<glm::vec3, 4> kFaceEdges{{{1, 0, 1}, {-1, 0, 1}, {0, 1, 1}, {0, -1, 1}}};
    std::vector<glm::vec3> polygon;
    for (size_t face = 0; face < covered_.size(); ++face) {
        const glm::mat3 axes = axesOfFace(face);
        polygon = {corners[0] * axes, corners[1] * axes, corners[2] * axes};
        for (const glm::vec3& edge : kFaceEdges) clipPolygon(polygon, edge);
        for (const glm::vec3& point : polygon) {
            if (point.z > 0) covered_[face].add(point / point.z);
        }
    }
}

template <class UvAt>
Geometry SkyCube::mesh(size_t firstFace, size_t endFace, FrameMemory& memory, UvAt uvAt) const {
    const size_t mostVertices = (endFace - firstFace) * (kSquaresPerSide + 1) * (kSquaresPerSide + 1);
    const std::span<glm::vec3> positions = memory.allocate<glm::vec3>(mostVertices);
    const std::span<glm::vec2> uvs = memory.allocate<glm::vec2>(mostVertices);
    const std::span<uint32_t> indices = memory.allocate<uint32_t>(6 * mostVertices);
    uint32_t vertex = 0;
    size_t indexCount = 0;
    for (size_t face = firstFace; face < endFace; ++face) {
        const Squares squares(covered_[face]);
        const uint32_t stride = squares.count.x + 1;
        for (int row = 0; row <= squares.count.y; ++row) {
            for (int column = 0; column <= squares.count.x; ++column, ++vertex) {
                const glm::vec2 onFace = glm::vec2(squares.first + glm::ivec2(column, row)) / float{kSquaresPerSide};
                const glm::vec3 direction = axesOfFace(face) * glm::vec3(onFace * 2.0F - 1.0F, 1);
                positions[vertex] = eye_ + direction * reach_;
                uvs[vertex] = uvAt(onFace, direction);
                if (row == squares.count.y || column == squares.count.x) continue;
                for (const uint32_t offset : {0U, 1U, stride, 1U, stride + 1, stride}) {
                    indices[indexCount++] = vertex + offset;
                }
            }
        }
    }
    Geometry geometry;
    geometry.vertices.positions = positions.first(vertex);
    geometry.vertices.coordinates[pack::kMapTextureSet] = uvs.first(vertex);
    geometry.indices = indices.first(indexCount);
    return geometry;
}

Geometry SkyCube::boxFace(size_t face, FrameMemory& memory) const {
    return mesh(face, face + 1, memory, [](glm::vec2 onFace, glm::vec3) { return glm::vec2(onFace.x, 1 - onFace.y); });
}

Geometry SkyCube::clouds(float height, FrameMemory& memory) const {
    return mesh(0, pack::kCubeFaces - 1, memory, [height](glm::vec2, glm::vec3 direction) {
        // From the top of the planet, follow the ray to the sphere of cloud, and take the angles of that point.
        const glm::vec3 ray = glm::normalize(direction);
        const float rise = kPlanetRadius * ray.z;
        const float distance = std::sqrt(std::max(rise * rise + height * (2 * kPlanetRadius + height), 0.0F)) - rise;
        const glm::vec3 onSphere = glm::normalize(ray * distance + glm::vec3(0, 0, kPlanetRadius));
        return glm::vec2(std::acos(onSphere.x), std::acos(onSphere.y));
    });
}

}  // namespace ogrecook::runtime
