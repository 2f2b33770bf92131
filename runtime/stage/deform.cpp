#include "runtime/stage/deform.h"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>
#include <numbers>

#include "runtime/stage/space.h"
#include "runtime/stage/wave.h"

namespace ogrecook::runtime {
namespace {

constexpr size_t kQuadIndices = 6;

class Deformer {
public:
    Deformer(const Geometry& geometry, double time, const glm::mat4& objectToView, FrameMemory& memory)
        : geometry_(geometry), time_(time), viewAxes_(glm::inverse(glm::mat3(objectToView))), memory_(memory) {
        for (int axis = 0; axis < 3; ++axis) viewAxes_[axis] = unitOrZero(viewAxes_[axis]);
        positions_ = editable(geometry_.vertices.positions);
    }

    const Geometry& geometry() const { return geometry_; }

    void apply(const pack::Deform& deform) {
        switch (deform.kind) {
            case pack::DeformKind::Wave: return ripple(deform);
            case pack::DeformKind::Normal: return perturbNormals(deform.wave);
            case pack::DeformKind::Bulge: return bulge(deform.parameters);
            case pack::DeformKind::Move: return shift(deform.parameters * waveAt(deform.wave, time_));
            case pack::DeformKind::Sprite: return faceCamera();
            case pack::DeformKind::AxialSprite: return turnAboutLongAxes();
        }
    }

private:
    using Quad = std::array<uint32_t, 4>;

    // Points a stream at a copy of itself.
    template <class T>
    std::span<T> editable(std::span<const T>& stream) {
        const std::span<T> copy = memory_.allocate<T>(stream.size());
        std::copy(stream.begin(), stream.end(), copy.begin());
        stream = copy;
        return copy;
    }

    void ripple(const pack::Deform& deform) {
        const std::span<const glm::vec3> normals = geometry_.vertices.normals;
        for (size_t i = 0; i < normals.size(); ++i) {
            const float phase = glm::dot(positions_[i], glm::vec3(1)) * deform.parameters.x;
            positions_[i] += normals[i] * waveAt(deform.wave, time_, phase);
        }
    }

    void perturbNormals(const pack::Wave& wave) {
        constexpr glm::vec4 kFarApart{100, 0, 0, 0};
        const std::span<glm::vec3> normals = editable(geometry_.vertices.normals);
        for (size_t i = 0; i < normals.size(); ++i) {
            const glm::vec4 point(positions_[i], static_cast<float>(time_ * wave.frequency));
            const glm::vec3 noise(noiseAt(point), noiseAt(point + kFarApart), noiseAt(point - kFarApart));
            normals[i] = unitOrZero(normals[i] + wave.amplitude * noise);
        }
    }

    void bulge(const glm::vec3& widthHeightSpeed) {
        const std::span<const glm::vec3> normals = geometry_.vertices.normals;
        const std::span<const glm::vec2> uvs = geometry_.vertices.coordinates[0];
        for (size_t i = 0; i < std::min(normals.size(), uvs.size()); ++i) {
            const double angle = uvs[i].x * widthHeightSpeed.x + time_ * widthHeightSpeed.z;
            positions_[i] += normals[i] * static_cast<float>(std::sin(angle) * widthHeightSpeed.y);
        }
    }

    void shift(const glm::vec3& offset) {
        for (glm::vec3& position : positions_) position += offset;
    }

    // Calls visit(corners, place of the quad's first index).
    template <class Visitor>
    void forEachQuad(Visitor visit) const {
        for (size_t first = 0; first + kQuadIndices <= geometry_.indices.size(); first += kQuadIndices) {
            std::array<uint32_t, kQuadIndices> used{};
            std::copy_n(&geometry_.indices[first], kQuadIndices, used.begin());
            std::sort(used.begin(), used.end());
            if (std::unique(used.begin(), used.end()) - used.begin() == 4) {
                visit(Quad{used[0], used[1], used[2], used[3]}, first);
            }
        }
    }

    void faceCamera() {
        constexpr std::array<glm::vec2, 4> kCornerUvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
        constexpr std::array<uint32_t, kQuadIndices> kTriangles{0, 3, 1, 3, 2, 1};
        const std::span<uint32_t> indices = editable(geometry_.indices);
        const std::span<glm::vec3> normals = editable(geometry_.vertices.normals);
        const std::span<glm::vec2> uvs = editable(geometry_.vertices.coordinates[0]);
        const std::span<pack::Rgba8> colours = editable(geometry_.vertices.colours);
        forEachQuad([&](const Quad& quad, size_t firstIndex) {
            glm::vec3 centre(0);
            for (const uint32_t vertex : quad) centre += positions_[vertex] / 4.0F;
            const float side = glm::distance(positions_[quad[0]], centre) * std::numbers::sqrt2_v<float>;
            for (size_t corner = 0; corner < quad.size(); ++corner) {
                const glm::vec2 uv = kCornerUvs[corner];
                positions_[quad[corner]] = centre + viewAxes_ * glm::vec3(uv.x - 0.5F, 0.5F - uv.y, 0) * side;
                if (!normals.empty()) normals[quad[corner]] = viewAxes_[2];
                if (!uvs.empty()) uvs[quad[corner]] = uv;
                if (!colours.empty()) colours[quad[corner]] = colours[quad[0]];
            }
            for (size_t i = 0; i < kQuadIndices; ++i) indices[firstIndex + i] = quad[kTriangles[i]];
        });
    }

    void turnAboutLongAxes() {
        forEachQuad([&](Quad quad, size_t firstIndex) {
            const auto at = [&](size_t corner) -> glm::vec3& { return positions_[quad[corner]]; };
            // Corners 0 and 1 become one short side, 2 and 3 the other.
            for (size_t other = 2; other < quad.size(); ++other) {
                if (glm::distance(at(0), at(other)) < glm::distance(at(0), at(1))) std::swap(quad[1], quad[other]);
            }
            const glm::vec3 axis = at(2) + at(3) - at(0) - at(1);
            const uint32_t* triangle = &geometry_.indices[firstIndex];
            const glm::vec3 front = glm::cross(positions_[triangle[1]] - positions_[triangle[0]],
                                               positions_[triangle[2]] - positions_[triangle[0]]);
            const glm::vec3 oldSideways = glm::cross(axis, front);
            const glm::vec3 newSideways = unitOrZero(glm::cross(axis, viewAxes_[2]));
            for (const size_t end : {0, 2}) {
                const glm::vec3 half = (at(end + 1) - at(end)) / 2.0F;
                const glm::vec3 middle = at(end) + half;
                const glm::vec3 turned = newSideways * std::copysign(glm::length(half), glm::dot(half, oldSideways));
                at(end) = middle - turned;
                at(end + 1) = middle + turned;
            }
        });
    }

    Geometry geometry_;
    double time_;
    glm::mat3 viewAxes_;  // right, up and toward the camera, in object space
    FrameMemory& memory_;
    std::span<glm::vec3> positions_;
};

}  // namespace

Geometry deformed(const Geometry& geometry, std::span<const pack::Deform> deforms, double time,
                  const glm::mat4& objectToView, FrameMemory& memory) {
    if (deforms.empty()) return geometry;
    Deformer deformer(geometry, time, objectToView, memory);
    for (const pack::Deform& deform : deforms) deformer.apply(deform);
    return deformer.geometry();
}

}  // namespace ogrecook::runtime
