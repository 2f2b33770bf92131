#include "formats/3ds/scene.h"

#include <cmath>

#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::threeds {
namespace {

Scene sampleScene() {
    Scene scene{.lastFrame = 20};
    scene.materials.push_back({.name = "brick", .diffuse = {1, 0.5F, 0}, .transparency = 0.25F, .twoSided = true});
    scene.materials[0].texture = {.file = "BRICK.JPG", .amount = 0.5F, .flags = Map::kMirror, .scale = {2, 3}};
    scene.objects.push_back({.name = "wall",
                             .positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                             .texCoords = {{0, 0}, {1, 0}, {0, 1}},
                             .faces = {{{0, 1, 2}}},
                             .smoothingMasks = {5},
                             .groups = {{"brick", {0}}}});
    scene.objects[0].matrix[3] = {1, 2, 3, 1};
    scene.nodes = {{.object = "wall", .parent = 1, .pivot = {1, 0, 0}}, {.object = "$$$DUMMY", .instance = "hinge"}};
    scene.nodes[1].rotation = {Track::Ending::Loop,
                               {{0, {0, 0, 1}}, {.frame = 20, .value = {0, 0, 1}, .angle = 1, .bias = 0.5F}}};
    return scene;
}

Scene readBack(ByteSpan bytes) {
    Diagnostics diagnostics;
    return readScene(bytes, "a.3ds", diagnostics);
}

Diagnostic refusalOf(const Scene& scene) {
    return testing::thrownBy([&] { readBack(writeScene(scene)); });
}

}  // namespace

TEST_CASE("a scene reads back as it was written") {
    const Scene written = sampleScene();
    const Scene read = readBack(writeScene(written));
    CHECK(read.materials == written.materials);
    CHECK(read.nodes == written.nodes);
    CHECK(read.lastFrame == 20);
    REQUIRE(read.objects.size() == 1);
    CHECK(read.objects[0].positions == written.objects[0].positions);
    CHECK(read.objects[0].texCoords == written.objects[0].texCoords);
    CHECK(read.objects[0].faces == written.objects[0].faces);
    CHECK(read.objects[0].smoothingMasks == written.objects[0].smoothingMasks);
    CHECK(read.objects[0].groups == written.objects[0].groups);
    CHECK(read.objects[0].matrix == written.objects[0].matrix);
}

TEST_CASE("a TIFF is no scene, though it starts alike") {
    CHECK(isScene(writeScene(sampleScene())));
    CHECK(!isScene(Bytes{'M', 'M', 0, 42, 0, 0, 0, 8, 0, 14}));
}

TEST_CASE("an index out of range is refused at its byte") {
    Scene scene = sampleScene();
    scene.objects[0].faces[0].vertices = {3, 1, 2};
    const Diagnostic refusal = refusalOf(scene);
    CHECK(refusal.code == "3ds/index-range");
    CHECK(loadUnaligned<uint16_t>(&writeScene(scene).at(refusal.place.offset.value())) == 3);

    scene = sampleScene();
    scene.objects[0].groups[0].faces = {1};
    CHECK(refusalOf(scene).code == "3ds/index-range");
}

TEST_CASE("keys must be numbers, and in order") {
    Scene scene = sampleScene();
    scene.nodes[1].rotation.keys[1].frame = -1;
    CHECK(refusalOf(scene).code == "3ds/key-order");
    scene.nodes[1].rotation.keys[0].angle = NAN;
    CHECK(refusalOf(scene).code == "3ds/not-a-number");
}

TEST_CASE("a damaged scene is refused or read, and a truncated one refused") {
    const auto outcome =
        testing::parseDamaged(writeScene(sampleScene()), [](const Blob& file) { readBack(file.bytes()); });
    CHECK(outcome.truncationsAccepted == 0);
}

}  // namespace ogrecook::threeds
