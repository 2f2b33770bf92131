#include "runtime/stage/deform.h"

#include <glm/ext/matrix_transform.hpp>

#include "testing/support.h"

namespace ogrecook::runtime {
namespace {

// A strip 2 wide and 8 high in the plane Z = 0, facing +Z.
constexpr std::array<glm::vec3, 4> kStripPositions{{{-1, 0, 0}, {1, 0, 0}, {1, 8, 0}, {-1, 8, 0}}};
constexpr std::array<glm::vec3, 4> kStripNormals{{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}}};
constexpr std::array<glm::vec2, 4> kStripUvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
constexpr std::array<uint32_t, 6> kStripIndices{0, 1, 2, 0, 2, 3};

// As seen from +X.
Geometry deformedStrip(const pack::Deform& deform, double time, FrameMemory& memory) {
    const Geometry strip{{kStripPositions, kStripNormals, {}, {}, {kStripUvs}}, kStripIndices};
    return deformed(strip, {&deform, 1}, time, glm::lookAt(glm::vec3(9, 0, 0), glm::vec3(0), {0, 1, 0}), memory);
}

bool liesAt(const glm::vec3& point, const glm::vec3& expected) { return glm::distance(point, expected) < 1e-4F; }

glm::vec3 frontOf(const Geometry& geometry) {
    const auto corner = [&](size_t i) { return geometry.vertices.positions[geometry.indices[i]]; };
    return glm::normalize(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
}

TEST_CASE("waves, bulges and moves shift vertices as their formulas say") {
    FrameMemory memory;
    const pack::Wave sine{1, pack::WaveForm::Sine, 2, 0, 0.25F};
    const auto moved = [&](pack::DeformKind kind, glm::vec3 parameters, double time) {
        return deformedStrip({kind, sine, parameters}, time, memory).vertices.positions;
    };
    CHECK(liesAt(moved(pack::DeformKind::Wave, {0.25F, 0, 0}, 0)[0], {-1, 0, -1}));
    CHECK(liesAt(moved(pack::DeformKind::Wave, {0.25F, 0, 0}, 0)[1], {1, 0, 3}));
    CHECK(liesAt(moved(pack::DeformKind::Move, {0, 2, 0}, 1)[0], {-1, 6, 0}));
    CHECK(liesAt(moved(pack::DeformKind::Bulge, {1, 5, 2}, 0.25)[1], {1, 0, 5 * std::sin(1.5F)}));
}

TEST_CASE("sprites turn to the camera") {
    FrameMemory memory;
    const Geometry axial = deformedStrip({pack::DeformKind::AxialSprite}, 0, memory);
    CHECK(liesAt(frontOf(axial), {1, 0, 0}));
    CHECK(liesAt(axial.vertices.positions[2], {0, 8, -1}));

    const Geometry free = deformedStrip({pack::DeformKind::Sprite}, 0, memory);
    const float half = std::sqrt(17.0F / 2);
    CHECK(liesAt(frontOf(free), {1, 0, 0}));
    CHECK(liesAt(free.vertices.positions[0], {0, 4 + half, half}));
}

}  // namespace
}  // namespace ogrecook::runtime
