#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>

#include "converters/geometry/streams.h"
#include "converters/import/import_fixture.h"
#include "formats/3ds/scene.h"
#include "formats/image/decode.h"
#include "formats/image/encode.h"
#include "testing/robustness.h"

namespace ogrecook {
namespace {

using testing::posesAs;
using testing::restsAs;

constexpr float kQuarterTurn = kPi / 2;
const Vec3 kAlongX(1, 0, 0);
const Vec3 kAlongY(0, 1, 0);
const Vec3 kAlongZ(0, 0, 1);

// A scene of one triangle, with a corner on each axis. Its axes are kept, so that results can be read off.
struct ThreeDsFolder : testing::ImportFolder {
    threeds::Scene scene{
        .objects = {{.name = "a", .positions = {{1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, .faces = {{{0, 1, 2}}}}}};
    threeds::Object& object = scene.objects[0];

    ThreeDsFolder() { options.keepAxes = true; }

    Model convert() { return importFile(write("model.3ds", threeds::writeScene(scene))); }
    std::string refusal() {
        return testing::thrownBy([&] { convert(); }).code;
    }
    void useTexture(const std::string& file) {
        scene.materials = {{.name = "Material #1", .texture = {file}}};
        object.groups = {{"Material #1", {0}}};
    }
};

std::vector<Vec3> normalsOf(const Model& model, size_t subMesh = 0) {
    return readStream<Vec3>(model.mesh->subMeshes.at(subMesh).vertices.value(), Semantic::Normal);
}

// Whether the triangle is wound to face away from the origin, and its normal agrees.
bool facesOutward(const Model& model, size_t subMesh) {
    const std::vector<Vec3> corners = testing::restCorners(*model.mesh);
    const Vec3* at = &corners.at(subMesh * 3);
    return glm::dot(glm::cross(at[1] - at[0], at[2] - at[0]), at[0]) > 0 &&
           glm::dot(normalsOf(model, subMesh)[0], at[0]) > 0;
}

}  // namespace

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: Z up becomes Y up, V is turned over, and a still scene has no skeleton") {
    options.keepAxes = false;
    object.texCoords = std::vector(3, Vec2(0.25F, 0.125F));
    scene.nodes = {{.object = "a", .position = {.keys = {{0}, {10}}}}};
    const Model model = convert();
    CHECK(restsAs(model, {{1, 0, 0}, {0, 0, -2}, {0, 3, 0}}));
    CHECK(readStream<Vec2>(*model.mesh->subMeshes[0].vertices, Semantic::TexCoord)[0] == Vec2(0.25F, 0.875F));
    CHECK(!model.skeleton);
    CHECK(model.mesh->skeleton.empty());
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: faces at a right angle are smooth only where their masks share a bit") {
    const std::vector<Vec3> hard{kAlongY, kAlongZ};
    const std::vector<Vec3> smooth{kAlongY, kAlongZ, glm::normalize(Vec3(0, 1, 1))};
    object.positions = {{0, 0, 0}, kAlongX, kAlongY, kAlongZ, {0, 0, 0}, kAlongX};
    object.faces = {{{0, 1, 2}}, {{1, 0, 3}}};
    SUBCASE("sharing vertices") {}
    SUBCASE("split along a seam") { object.faces[1] = {{5, 4, 3}}; }
    const auto normalsWith = [&](std::vector<uint32_t> masks) {
        object.smoothingMasks = std::move(masks);
        return normalsOf(convert());
    };
    CHECK(testing::gapBetween(normalsWith({}), hard) < 1e-5F);
    CHECK(testing::gapBetween(normalsWith({0, 0}), hard) < 1e-5F);
    CHECK(testing::gapBetween(normalsWith({1, 2}), hard) < 1e-5F);
    CHECK(testing::gapBetween(normalsWith({1, 1}), smooth) < 1e-5F);
    CHECK(testing::gapBetween(normalsWith({3, 6}), smooth) < 1e-5F);
    CHECK(normalsWith({1, 1}).size() == 4);
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: the two sides of a sheet keep their own normals") {
    object.positions = {{0, 0, 0}, kAlongX, kAlongY};
    object.faces = {{{0, 1, 2}}, {{0, 2, 1}}};
    object.smoothingMasks = {1, 1};
    CHECK(testing::gapBetween(normalsOf(convert()), {kAlongZ, -kAlongZ}) < 1e-5F);
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: an object's matrix is undone, then its pivot and its node apply") {
    // Stored a quarter turn about Z and 10 along X from its own (1, 0, 0), (0, 2, 0) and (0, 0, 3).
    object.matrix = glm::rotate(glm::translate(Mat4(1), {10, 0, 0}), kQuarterTurn, kAlongZ);
    object.positions = {{10, 1, 0}, {8, 0, 0}, {10, 0, 3}};
    // About the pivot they are (0, 0, 0), (-1, 2, 0) and (-1, 0, 3). The node doubles them, turns Y to Z and lifts
    // by 5.
    scene.nodes = {{.object = "a",
                    .pivot = kAlongX,
                    .position = {.keys = {{0, {0, 0, 5}}}},
                    .rotation = {.keys = {{0, kAlongX, -kQuarterTurn}}},
                    .scale = {.keys = {{0, Vec3(2)}}}}};
    CHECK(restsAs(convert(), {{0, 0, 5}, {-2, 0, 9}, {-2, -6, 5}}));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: a node with a position track alone is not turned or scaled") {
    scene.nodes = {{.object = "a", .position = {.keys = {{0}, {30, {6, 0, 0}}}}}};
    const Model model = convert();
    CHECK(model.mesh->skeleton == "model.skeleton");
    CHECK(posesAs(model, 0.25F, {{2.5F, 0, 0}, {1.5F, 2, 0}, {1.5F, 0, 3}}));
    CHECK(posesAs(model, 1, {{7, 0, 0}, {6, 2, 0}, {6, 0, 3}}));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: rotation keys are relative, each pose the product so far") {
    scene.nodes = {{.object = "a"}};
    scene.nodes[0].rotation.keys = {
        {0, kAlongZ, kQuarterTurn}, {30, kAlongX, kQuarterTurn}, {60, kAlongY, kQuarterTurn}};
    const Model model = convert();
    CHECK(posesAs(model, 0, {{0, -1, 0}, {2, 0, 0}, {0, 0, 3}}));
    CHECK(posesAs(model, 1, {{0, 0, 1}, {2, 0, 0}, {0, 3, 0}}));
    CHECK(posesAs(model, 2, {{-1, 0, 0}, {0, 0, 2}, {0, 3, 0}}));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: one key may turn full circle, and a track may repeat") {
    scene.lastFrame = 90;
    scene.nodes = {{.object = "a", .rotation = {threeds::Track::Ending::Repeat, {{0}, {30, kAlongZ, 2 * kPi}}}}};
    const Model model = convert();
    for (const float time : {0.25F, 2.25F}) CHECK(posesAs(model, time, {{0, -1, 0}, {2, 0, 0}, {0, 0, 3}}));
    scene.lastFrame = INT32_MAX;
    CHECK(refusal() == "import/too-large");
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: keys are joined by a spline, with tension and easing") {
    scene.nodes = {{.object = "a", .position = {.keys = {{0}, {30, {16, 0, 0}}, {60}}}}};
    std::vector<threeds::Key>& keys = scene.nodes[0].position.keys;
    const auto isShiftedBy = [&](float x) {
        return posesAs(convert(), 0.5F, {{x + 1, 0, 0}, {x, 2, 0}, {x, 0, 3}}, 0.01F);
    };
    // Level at the top, and leaving the free end at 24: 16 / 2 + 24 / 8.
    CHECK(isShiftedBy(11));
    keys[0].tension = 1;
    CHECK(isShiftedBy(8));
    keys = {{.frame = 0, .easeFrom = 1}, {30, {16, 0, 0}}};
    CHECK(isShiftedBy(4));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: a child turns rightly below a mirrored, scaled dummy") {
    scene.nodes = {{.object = "a", .parent = 1, .rotation = {.keys = {{0}, {30, kAlongZ, -kQuarterTurn}}}},
                   {.object = "$$$DUMMY", .instance = "base", .scale = {.keys = {{0, {-2, 2, 2}}}}}};
    const Model model = convert();
    CHECK(posesAs(model, 1, {{0, 2, 0}, {4, 0, 0}, {0, 0, 6}}));
    CHECK(model.skeleton->bones.at(1).name == "base");
    CHECK(model.skeleton->bones.at(0).parent == 1);
    CHECK(diagnostics.items().empty());

    scene.nodes[1].scale.keys[0].value = {1, 2, 1};
    convert();
    CHECK(diagnostics.count("import/skew") == 1);
    scene.nodes[1].parent = 0;
    CHECK(refusal() == "import/cycle");
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: uneven scale keys stretch along the object's own axes") {
    options.keepAxes = false;
    scene.nodes = {{.object = "a", .scale = {.keys = {{0, Vec3(0)}, {30, {1, 2, 3}}}}}};
    const Model model = convert();
    CHECK(posesAs(model, 0, {Vec3(0)}));
    CHECK(posesAs(model, 1, {{1, 0, 0}, {0, 0, -4}, {0, 9, 0}}));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: instances are placed apart, and a mirrored one still faces outward") {
    scene.nodes = {{.object = "a"}, {.object = "a", .instance = "twin", .scale = {.keys = {{0, {-1, 1, 1}}}}}};
    const Model model = convert();
    CHECK(restsAs(model, {{1, 0, 0}, {-1, 0, 0}, {0, 2, 0}, {0, 0, 3}}));
    CHECK(model.mesh->subMeshNames()[1] == "twin");
    CHECK(facesOutward(model, 0));
    CHECK(facesOutward(model, 1));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: an object under a mirroring matrix stays as it is stored") {
    scene.nodes = {{.object = "a"}};
    SUBCASE("in X") { object.matrix[0][0] = -1; }
    SUBCASE("in Z") { object.matrix[2][2] = -1; }
    SUBCASE("with the mirror in its node too") {
        object.matrix[0][0] = -1;
        scene.nodes[0].scale.keys = {{0, {-1, 1, 1}}};
    }
    const Model model = convert();
    CHECK(restsAs(model, object.positions));
    CHECK(facesOutward(model, 0));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: each material of an object gets a submesh, and a name of the model's own") {
    object.faces = {{{0, 1, 2}}, {{0, 2, 1}}, {{1, 0, 2}}};
    scene.materials = {{.name = "a b", .transparency = 0.25F}, {.name = "a{b", .twoSided = true}, {.name = "unused"}};
    object.groups = {{"a b", {0}}, {"a{b", {1}}};
    const Model model = convert();
    REQUIRE(model.mesh->subMeshes.size() == 3);
    CHECK(model.mesh->subMeshes[0].material == "model/default");
    CHECK(model.mesh->subMeshes[1].material == "model/a_b");
    CHECK(model.mesh->subMeshes[2].material == "model/a_b_2");
    CHECK(testing::contains(model.materialScript, "diffuse 0.7 0.7 0.7 0.75\n            scene_blend alpha_blend"));
    CHECK(testing::contains(model.materialScript, "cull_hardware none"));
    CHECK(!testing::contains(model.materialScript, "unused"));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: NaN is dropped or zeroed with a warning, unless a face stands on it") {
    object.positions.emplace_back(NAN);
    object.texCoords = std::vector(4, Vec2(NAN, 0.5F));
    const VertexData vertices = convert().mesh->subMeshes[0].vertices.value();
    CHECK(readStream<Vec2>(vertices, Semantic::TexCoord) == std::vector(3, Vec2(0, 0.5F)));
    CHECK(diagnostics.count("import/not-a-number") == 2);
    object.faces[0].vertices[0] = 3;
    CHECK(refusal() == "3ds/not-a-number");
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: a texture name cut to eight letters resolves if one file fits") {
    write("brickwall_red.jpg", "red");
    write("copies/brickwall_red.jpg", "red");
    SUBCASE("by the exporter") { useTexture("BRICKWAL.JPG"); }
    SUBCASE("by DOS") { useTexture("BRICKW~1.JPG"); }
    const Model model = convert();
    CHECK(testing::contains(model.materialScript, "texture brickwall_red.jpg\n"));
    CHECK(model.textures.at(0).contents.text() == "red");
    CHECK(diagnostics.count("import/texture-name") == 1);
    write("brickwall_grey.jpg", "grey");
    CHECK(refusal() == "ref/ambiguous-texture");
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: a texture is found by name, in any folder and letter case") {
    write("art/my skin.bmp", "skin");
    useTexture("..\\textures\\My Skin.BMP");
    CHECK(testing::contains(convert().materialScript, "texture \"my skin.bmp\"\n"));
    CHECK(diagnostics.items().empty());

    useTexture("C:\\gone\"}\n.tga");
    CHECK(testing::contains(convert().materialScript, "texture \"gone_} .tga\"\n"));
    CHECK(diagnostics.count("ref/missing-texture") == 1);
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: an opacity map becomes the texture's alpha") {
    Image picture(1, 1);
    picture.pixels = {10, 20, 30, 255};
    write("leaf.png", encodePng(picture));
    picture.pixels = {99, 99, 99, 255};
    write("mask.png", encodePng(picture));
    useTexture("LEAF.PNG");
    scene.materials[0].opacity.file = "MASK.PNG";
    const Model model = convert();
    REQUIRE(model.textures.size() == 1);
    CHECK(decodeImage(model.textures[0].contents.bytes(), "").pixels == Bytes{10, 20, 30, 99});
    CHECK(testing::contains(model.materialScript, "scene_blend alpha_blend"));
}

TEST_CASE_FIXTURE(ThreeDsFolder, "3DS: a damaged file is converted or refused") {
    object.smoothingMasks = {1};
    scene.nodes = {{.object = "a", .rotation = {.keys = {{0}, {5, kAlongZ, 1}}}}, {.object = "a", .parent = 0}};
    const auto outcome = testing::parseDamaged(threeds::writeScene(scene), [&](const Blob& file) {
        Job job;
        Resources resources(job, {});
        importModel({SourceFormat::ThreeDs, "a.3ds", file, "a"}, options, resources, job);
    });
    CHECK(outcome.truncationsAccepted == 0);
}

}  // namespace ogrecook
