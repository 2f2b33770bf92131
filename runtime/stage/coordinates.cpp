#include "runtime/stage/coordinates.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <numbers>

#include "runtime/stage/wave.h"

namespace ogrecook::runtime {
namespace {

using pack::CoordinateChangeKind;
using pack::CoordinateSource;

template <typename Vector>
LayerCoordinates coordinatesFrom(std::span<const Vector> values, const glm::mat4& matrix = glm::mat4(1)) {
    return {asBytes(values), values.empty() ? 0U : static_cast<std::uint32_t>(Vector::length()), matrix};
}

glm::mat4 matrixOfRows(const glm::vec4& rowU, const glm::vec4& rowV) {
    return glm::transpose(glm::mat4(rowU, rowV, {0, 0, 1, 0}, {0, 0, 0, 1}));
}

// A linear map that leaves the middle of the texture where it is.
glm::mat4 aboutMiddle(const glm::vec2& rowU, const glm::vec2& rowV) {
    return matrixOfRows({rowU, 0, (1 - rowU.x - rowU.y) / 2}, {rowV, 0, (1 - rowV.x - rowV.y) / 2});
}

glm::mat4 matrixOfChange(const pack::CoordinateChange& change, double time) {
    const float u = waveAt(change.u, time);
    const float v = waveAt(change.v, time);
    switch (change.kind) {
        case CoordinateChangeKind::Scroll: return matrixOfRows({1, 0, 0, u}, {0, 1, 0, v});
        case CoordinateChangeKind::Stretch: return aboutMiddle({u != 0 ? 1 / u : 0, 0}, {0, v != 0 ? 1 / v : 0});
        case CoordinateChangeKind::Rotate: {
            const float angle = 2 * std::numbers::pi_v<float> * u;
            return aboutMiddle({std::cos(angle), -std::sin(angle)}, {std::sin(angle), std::cos(angle)});
        }
        default:
            return matrixOfRows({glm::vec2(change.rowU), 0, change.rowU.z}, {glm::vec2(change.rowV), 0, change.rowV.z});
    }
}

LayerCoordinates stirred(const LayerCoordinates& before, pack::Wave wave, const PlacedVertices& placed, double time) {
    constexpr double kWavelength = 1024;
    wave.base = 0;
    wave.form = pack::WaveForm::Sine;
    const std::size_t stride = before.width * sizeof(float);
    return coordinatesFrom(placed.generate([&](std::size_t vertex) {
        glm::vec4 value(0, 0, 0, 1);
        if (stride > 0) std::memcpy(&value.x, &before.values[vertex * stride], stride);
        const glm::vec3& position = placed.vertices.positions[vertex];
        return glm::vec2(before.matrix * value) + glm::vec2(waveAt(wave, time, (position.x + position.z) / kWavelength),
                                                            waveAt(wave, time, position.y / kWavelength));
    }));
}

LayerCoordinates sourceCoordinates(const pack::Layer& layer, bool cube, const PlacedVertices& placed,
                                   const View& view) {
    const Vertices& vertices = placed.vertices;
    const auto reflection = [&](std::size_t vertex) {
        return glm::reflect(unitOrZero(placed.viewPosition(vertex)), placed.viewNormal(vertex));
    };
    switch (layer.source) {
        case CoordinateSource::Position:
            return coordinatesFrom(vertices.positions, cube ? glm::mat4(1) : matrixOfRows(layer.planeU, layer.planeV));
        case CoordinateSource::SphereMap:
            return coordinatesFrom(placed.generate([&](std::size_t vertex) {
                const glm::vec3 halfway = unitOrZero(reflection(vertex) + glm::vec3(0, 0, 1));
                return glm::vec2(halfway.x + 1, -halfway.y - 1) / 2.0F;
            }));
        case CoordinateSource::EyeReflection: return coordinatesFrom(placed.generate(reflection));
        case CoordinateSource::WorldReflection: {
            glm::mat3 rows(view.worldToView);  // a rotation's columns are its inverse's rows
            rows[2] = -rows[2];
            return coordinatesFrom(placed.generate(reflection), glm::mat4(glm::transpose(rows)));
        }
        case CoordinateSource::EyeNormal:
            return coordinatesFrom(placed.generate([&](std::size_t vertex) { return placed.viewNormal(vertex); }));
        case CoordinateSource::QuakeEnvironment:
            return coordinatesFrom(placed.generate([&, eye = placed.eyeInObjectSpace()](std::size_t vertex) {
                const glm::vec3 ray =
                    glm::reflect(unitOrZero(vertices.positions[vertex] - eye), placed.objectNormal(vertex));
                return glm::vec2(1 + ray.y, 1 - ray.z) / 2.0F;
            }));
        default:
            if (cube && !vertices.directions.empty()) return coordinatesFrom(vertices.directions);
            return coordinatesFrom(vertices.coordinates[layer.coordinateSet]);
    }
}

}  // namespace

LayerCoordinates coordinatesOf(const pack::Pack& pack, const pack::Layer& layer, bool cube,
                               const PlacedVertices& placed, const View& view, double time) {
    LayerCoordinates coordinates = sourceCoordinates(layer, cube, placed, view);
    for (const pack::CoordinateChange& change : pack[layer.changes]) {
        if (change.kind == CoordinateChangeKind::Turbulence) {
            coordinates = stirred(coordinates, change.u, placed, time);
        } else {
            coordinates.matrix = matrixOfChange(change, time) * coordinates.matrix;
        }
    }
    return coordinates;
}

bool computesCoordinates(const pack::Pack& pack, const pack::Layer& layer) {
    return (layer.source != CoordinateSource::Set && layer.source != CoordinateSource::Position) ||
           std::ranges::count(pack[layer.changes], CoordinateChangeKind::Turbulence, &pack::CoordinateChange::kind) > 0;
}

}  // namespace ogrecook::runtime
