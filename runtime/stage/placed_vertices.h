#pragma once

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include "formats/base/lanes.h"
#include "formats/base/parallel.h"
#include "runtime/stage/geometry.h"
#include "runtime/stage/view.h"

namespace ogrecook::runtime {

// An item's vertices as a camera sees them, for the work that is done vertex by vertex.
struct PlacedVertices {
    const Vertices& vertices;
    FrameMemory& memory;
    glm::mat4 objectToView{1};
    glm::mat3 normalToView{1};
    bool normalises = false;

    [[nodiscard]] std::size_t size() const { return vertices.positions.size(); }

    // OpenGL's normal for vertices that have none.
    [[nodiscard]] glm::vec3 objectNormal(std::size_t vertex) const {
        return vertices.normals.empty() ? glm::vec3(0, 0, 1) : vertices.normals[vertex];
    }
    [[nodiscard]] glm::vec3 viewNormal(std::size_t vertex) const {
        const glm::vec3 normal = normalToView * objectNormal(vertex);
        return normalises ? unitOrZero(normal) : normal;
    }
    [[nodiscard]] glm::vec3 viewPosition(std::size_t vertex) const {
        return objectToView * glm::vec4(vertices.positions[vertex], 1);
    }
    // The same, of a vertex and the next three.
    [[nodiscard]] Vec3Lanes viewNormals(std::size_t first) const {
        const Vec3Lanes normals =
            normalToView * Vec3Lanes::from(first, size(), [&](std::size_t vertex) { return objectNormal(vertex); });
        return normalises ? unitOrZero(normals) : normals;
    }
    [[nodiscard]] Vec3Lanes viewPositions(std::size_t first) const {
        return transformed(objectToView,
                           Vec3Lanes::from(first, size(), [&](std::size_t at) { return vertices.positions[at]; }));
    }
    [[nodiscard]] glm::vec3 eyeInObjectSpace() const {
        return -(glm::vec3(objectToView[3]) * normalToView);  // normalToView is the inverse, transposed
    }

    // Calls work(vertex) for every `Step`th, on several threads if they are many.
    template <std::size_t Step, typename Work>
    void forEvery(const Work& work) const {
        constexpr std::size_t kVerticesPerTask = 16384;
        static_assert(kVerticesPerTask % Step == 0);
        parallelRanges(size(), kVerticesPerTask,
                       [&](std::size_t begin, std::size_t end) { forRange<Step>(begin, end, work); });
    }
    // Left to itself, the compiler calls glm's operators rather than inlining them.
    template <std::size_t Step, typename Work>
    [[gnu::flatten]] static void forRange(std::size_t begin, std::size_t end, const Work& work) {
        for (std::size_t vertex = begin; vertex < end; vertex += Step) work(vertex);
    }

    // A new stream, of valueOf(vertex).
    template <typename ValueOf, typename T = std::invoke_result_t<ValueOf, std::size_t>>
    std::span<const T> generate(const ValueOf& valueOf) const {
        const std::span<T> values = memory.allocate<T>(size());
        forEvery<1>([&](std::size_t vertex) { values[vertex] = valueOf(vertex); });
        return values;
    }
};

}  // namespace ogrecook::runtime
