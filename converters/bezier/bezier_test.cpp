#include "converters/bezier/bezier.h"

#include <doctest/doctest.h>

#include <functional>
#include <glm/geometric.hpp>

namespace ogrecook::bezier {
namespace {

Patch patchOf(uint32_t columns, uint32_t rows, const std::function<Vec3(uint32_t, uint32_t)>& position) {
    Patch patch{columns, rows, {}};
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t column = 0; column < columns; ++column) {
            patch.controls.push_back({.position = position(column, row), .secondUv = {0.1F * column, 0.3F * row}});
        }
    }
    return patch;
}

TEST_CASE("a flat patch is two triangles that face up") {
    const Grid grid = tessellate(patchOf(3, 3, [](uint32_t x, uint32_t y) { return Vec3(x, y, 0); }), 0.01F);
    CHECK(grid.indices.size() == 6);
    for (const Vertex& vertex : grid.vertices) CHECK(vertex.normal == Vec3(0, 0, 1));
}

TEST_CASE("an arch is cut just finely enough") {
    // The curve is z = x (2 - x) 32, whose sag is 32.
    const Patch arch = patchOf(3, 3, [](uint32_t x, uint32_t y) { return Vec3(x, y, x == 1 ? 64 : 0); });
    const Grid grid = tessellate(arch, 0.5F);
    CHECK(grid.columns == 9);
    CHECK(grid.rows == 2);
    for (const Vertex& vertex : grid.vertices) {
        CHECK(vertex.position.z == doctest::Approx(vertex.position.x * (2 - vertex.position.x) * 32));
    }
    CHECK(tessellate(arch, 0.49F).columns == 17);
    CHECK(tessellate(arch, 0).columns == kMaxSegments + 1);
}

TEST_CASE("a saddle is cut although its rows and columns are straight") {
    const Patch saddle = patchOf(3, 3, [](uint32_t x, uint32_t y) { return Vec3(50 * x, 50 * y, 4 * x * y); });
    const Grid grid = tessellate(saddle, 0.25F);
    CHECK(grid.columns == 5);
    CHECK(grid.rows == 5);
}

TEST_CASE("an asymmetric 5x3 patch shares its edge exactly, and keeps its corners") {
    const auto border = [](uint32_t i) { return Vec3(10.1F * i * i, 0, i % 2 == 1 ? 3.3F * i : 0.7F); };
    const auto gentle = [&](uint32_t x, uint32_t y) { return border(x) + Vec3(0, 20.0F * y, 0); };
    // The neighbour is far more curved, and meets the border with its last column, backwards.
    const auto steep = [&](uint32_t x, uint32_t y) {
        return border(4 - y) + static_cast<float>(2 - x) * Vec3(0, -20, y % 2 == 1 ? 200 : 0);
    };
    const std::vector<Patch> patches{patchOf(5, 3, gentle), patchOf(3, 5, steep)};
    const std::vector<Segments> segments = chooseSegments(patches, 0.25F);
    const Grid first = tessellate(patches[0], segments[0]);
    const Grid second = tessellate(patches[1], segments[1]);

    CHECK(first.columns > tessellate(patches[0], 0.25F).columns);
    REQUIRE(first.columns == second.rows);
    for (uint32_t i = 0; i < first.columns; ++i) {
        CHECK(first.vertices[i].position == second.vertices[(second.rows - i) * second.columns - 1].position);
    }
    CHECK(first.vertices.front().secondUv == patches[0].controls[0].secondUv);
    CHECK(first.vertices[first.columns - 1].secondUv == patches[0].controls[4].secondUv);
    CHECK(first.vertices[first.vertices.size() - first.columns].secondUv == patches[0].controls[10].secondUv);
    CHECK(first.vertices.back().secondUv == patches[0].controls[14].secondUv);
}

TEST_CASE("a pillar's normals point outwards, across its seam too") {
    const Vec2 ring[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}};
    const Grid grid = tessellate(patchOf(9, 3, [&](uint32_t x, uint32_t y) { return Vec3(ring[x], y); }), 0.02F);
    CHECK(grid.vertices.front().normal.x == doctest::Approx(1));
    for (const Vertex& vertex : grid.vertices) {
        CHECK(glm::dot(Vec2(vertex.normal), glm::normalize(Vec2(vertex.position))) > 0.99F);
    }
}

}  // namespace
}  // namespace ogrecook::bezier
