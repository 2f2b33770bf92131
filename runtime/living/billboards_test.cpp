#include "runtime/living/billboards.h"

#include "runtime/living/testing_scenes.h"

namespace ogrecook::runtime {
namespace {

struct Quad {
    Vec3 topLeft;
    Vec3 bottomRight;
    Vec2 topLeftCoordinate;
};

// Seen from +Z, unless the eye is moved.
Quad quadOf(const pack::BillboardStyle& style, pack::Billboard billboard = {}, Vec3 eye = {0, 0, 10}) {
    FrameMemory memory;
    billboard.size = {4, 2};
    const Vertices vertices = billboardQuads(style, {&billboard, 1}, {eye}, memory).vertices;
    return {vertices.positions[0], vertices.positions[3], vertices.coordinates[0][0]};
}

TEST_CASE("each type of billboard has its own axes") {
    using enum pack::Facing;
    CHECK(isNear(quadOf({}).topLeft, {-2, 1, 0}));
    CHECK(isNear(quadOf({.facesEye = true}, {}, {10, 0, 0}).topLeft, {0, 1, 2}));
    CHECK(isNear(quadOf({.facing = AlongCommon, .commonDirection = {1, 0, 0}}).topLeft, {1, 2, 0}));
    CHECK(isNear(quadOf({.facing = AlongOwn}, {.direction = {0, -9, 0}}).topLeft, {2, -1, 0}));
    CHECK(isNear(quadOf({.facing = AcrossCommon, .commonDirection = {0, 1, 0}, .commonUp = {0, 0, -1}}).topLeft,
                 {-2, 0, -1}));
    CHECK(isNear(quadOf({.facing = AcrossOwn}, {.direction = {5, 0, 0}}).topLeft, {0, 1, 2}));
}

TEST_CASE("a billboard's rotation turns its texture or its corners") {
    const Quad textureTurned = quadOf({}, {.rotation = kPi / 2});
    CHECK(isNear(textureTurned.topLeft, {-2, 1, 0}));
    CHECK(isNear(textureTurned.topLeftCoordinate, {1, 0}));
    const Quad cornersTurned = quadOf({.turnsCorners = true}, {.rotation = kPi / 2});
    CHECK(isNear(cornersTurned.topLeft, {1, 2, 0}));
    CHECK(isNear(cornersTurned.topLeftCoordinate, {0, 0}));
}

TEST_CASE("cells of a texture sheet count row by row") {
    CHECK(isNear(quadOf({.sheetRows = 2, .sheetColumns = 4}, {.cell = 6}).topLeftCoordinate, {0.5F, 0.5F}));
}

TEST_CASE("a scene's billboard set keeps its origin and sizes, and is drawn far to near") {
    const testing::TempFolder folder;
    const pack::Pack pack = cookedPack(folder, folder.write("set.scene", sceneText(R"(
        <node><billboardSet name="set" material="BaseWhite" width="4" height="2" origin="bottomLeft">
            <billboard><position x="0" y="0" z="1"/></billboard>
            <billboard width="6" height="8"><position x="0" y="0" z="-1"/><colourDiffuse r="1" g="0" b="0"/></billboard>
        </billboardSet></node>)")));
    const pack::BillboardSet& set = pack.at<pack::BillboardSet>(0);
    FrameMemory memory;
    const Vertices vertices = billboardQuads(set.style, pack[set.billboards], {{0, 0, 10}}, memory).vertices;
    CHECK(isNear(vertices.positions[1], {6, 8, -1}));
    CHECK(vertices.colours[1] == pack::Rgba8{255, 0, 0, 255});
    CHECK(isNear(vertices.positions[5], {4, 2, 1}));
    CHECK(isNear(vertices.positions[6], {0, 0, 1}));
}

}  // namespace
}  // namespace ogrecook::runtime
