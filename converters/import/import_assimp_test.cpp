#include "converters/geometry/streams.h"
#include "converters/import/import_fixture.h"
#include "formats/base/base64.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

using testing::ImportFolder;

// A triangle on one joint, below an armature that is scaled by a half. The joint was bound 2 along X, but rests at 4,
// and goes on to 8. The mesh's own node is far away, which glTF says to ignore.
constexpr std::string_view kSkinnedGltf = R"({
"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 3]}],
"nodes": [{"name": "armature", "scale": [0.5, 0.5, 0.5], "children": [1]},
          {"name": "arm", "translation": [4, 0, 0], "children": [2]}, {"name": "grip"},
          {"name": "body", "mesh": 0, "skin": 0, "translation": [0, 100, 0]}],
"skins": [{"joints": [1], "inverseBindMatrices": 3}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "WEIGHTS_0": 1, "JOINTS_0": 2}}]}],
"animations": [{"name": "reach", "samplers": [{"input": 4, "output": 5}],
                "channels": [{"sampler": 0, "target": {"node": 1, "path": "translation"}}]}],
"accessors": [
  {"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
  {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 84, "componentType": 5121, "count": 3, "type": "VEC4"},
  {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 1, "type": "MAT4"},
  {"bufferView": 0, "byteOffset": 160, "componentType": 5126, "count": 2, "type": "SCALAR"},
  {"bufferView": 0, "byteOffset": 168, "componentType": 5126, "count": 2, "type": "VEC3"}],
"bufferViews": [{"buffer": 0, "byteLength": 192}], "buffers": [{"uri": "skin%20data.bin", "byteLength": 192}]})";

// clang-format off
constexpr std::array<float, 48> kSkinnedGltfData{
    2, 0, 0,  4, 0, 0,  2, 2, 0,                          // positions
    1, 0, 0, 0,  1, 0, 0, 0,  1, 0, 0, 0,                 // weights
    0, 0, 0,                                              // joints
    1, 0, 0, 0,  0, 1, 0, 0,  0, 0, 1, 0,  -2, 0, 0, 1,   // the inverse bind matrix
    0, 1,                                                 // times
    4, 0, 0,  8, 0, 0};                                   // translations
// clang-format on

// Two nodes of one name with the same triangle. The second moves along Y for two seconds, by these keys.
std::string movingTwins(std::string_view interpolation, const std::vector<Vec3>& keys, bool binary = false) {
    std::vector<float> data{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2};
    for (const Vec3& key : keys) data.insert(data.end(), {key.x, key.y, key.z});
    const std::string uri =
        fmt::format(R"("uri": "data:application/octet-stream;base64,{}",)", encodeBase64(asBytes(data)));
    std::string json = fmt::format(R"({{
"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0, 1]}}],
"nodes": [{{"name": "twin", "mesh": 0, "translation": [0, 0, 5]}}, {{"name": "twin", "mesh": 0}}],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
"animations": [{{"samplers": [{{"input": 1, "output": 2, "interpolation": "{0}"}}],
                "channels": [{{"sampler": 0, "target": {{"node": 1, "path": "translation"}}}}]}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
              {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"}},
              {{"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": {1}, "type": "VEC3"}}],
"bufferViews": [{{"buffer": 0, "byteLength": {2}}}],
"buffers": [{{{3} "byteLength": {2}}}]}})",
                                   interpolation, keys.size(), data.size() * sizeof(float), binary ? "" : uri);
    if (!binary) return json;
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](size_t value) {
        return std::string(asText(asBytes(std::array{static_cast<uint32_t>(value)})));
    };
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(data.size() * 4) + "BIN" + '\0' + std::string(asText(asBytes(data)));
    return "glTF" + word(2) + word(chunks.size() + 12) + chunks;
}

std::vector<Vec3> twinsAtHeight(float y) {
    return {{0, 0, 5}, {1, 0, 5}, {0, 1, 5}, {0, y, 0}, {1, y, 0}, {0, y + 1, 0}};
}

}  // namespace

TEST_CASE_FIXTURE(ImportFolder, "Assimp: glTF keys are joined as the file says, and move the node that it means") {
    const Vec3 none(0);
    const Vec3 top(0, 8, 0);
    CHECK(testing::posesAs(importFile(write("a.gltf", movingTwins("LINEAR", {none, top}))), 0.5F, twinsAtHeight(2)));

    const Model stepped = importFile(write("a.glb", movingTwins("STEP", {none, top}, true)));
    CHECK(testing::posesAs(stepped, 1.999F, twinsAtHeight(0)));
    CHECK(testing::posesAs(stepped, 2, twinsAtHeight(8)));

    // Leaving at 4 units a second and arriving at rest, the height at a share s of the way is 8 (s + s^2 - s^3).
    const Model curved =
        importFile(write("a.gltf", movingTwins("CUBICSPLINE", {none, none, {0, 4, 0}, none, top, none})));
    for (const float s : {0.1F, 0.25F, 0.5F, 0.93F}) {
        CHECK(testing::posesAs(curved, 2 * s, twinsAtHeight(8 * (s + s * s - s * s * s))));
    }
}

TEST_CASE_FIXTURE(ImportFolder, "Assimp: a skin poses as glTF says, whatever its scale and bind pose") {
    const std::string file = write("skin.gltf", kSkinnedGltf);
    CHECK(testing::thrownBy([&] { importFile(file); }).code == "import/assimp");
    write("skin data.bin", asBytes(kSkinnedGltfData));
    const Model model = importFile(file);
    CHECK(testing::restsAs(model, {{2, 0, 0}, {3, 0, 0}, {2, 1, 0}}));
    CHECK(testing::posesAs(model, 0.5F, {{3, 0, 0}, {4, 0, 0}, {3, 1, 0}}, 1e-5F, "reach"));
    REQUIRE(model.skeleton->bones.size() == 2);
    CHECK(model.skeleton->bones[0].scale == Vec3(1));
    CHECK(model.skeleton->bones[1].name == "grip");
}

TEST_CASE_FIXTURE(ImportFolder, "Assimp: an OBJ brings its materials, textures and lines, and gains normals") {
    write("art/quad.mtl", "newmtl paint\nKd 1 0.5 0\nmap_Kd maps\\Paint.PNG\n");
    write("art/maps/paint.png", "pixels");
    const Model model = importFile(write("art/quad.obj",
                                         "mtllib quad.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0.25\n"
                                         "o sheet\nusemtl paint\nf 1/1 2/1 3/1 4/1\no wire\nl 1 3\n"));
    REQUIRE(model.mesh->subMeshes.size() == 2);
    const SubMesh& sheet = model.mesh->subMeshes[0];
    CHECK(sheet.material == "quad/paint");
    CHECK(readStream<Vec3>(*sheet.vertices, Semantic::Normal) == std::vector(4, Vec3(0, 0, 1)));
    CHECK(readStream<Vec2>(*sheet.vertices, Semantic::TexCoord) == std::vector(4, Vec2(0, 0.75F)));
    CHECK(model.mesh->subMeshes[1].operation == Operation::LineList);
    CHECK(testing::contains(model.materialScript, "diffuse 1 0.5 0\n"));
    CHECK(model.textures.at(0).name == "paint.png");
    CHECK(diagnostics.items().empty());
}

TEST_CASE_FIXTURE(ImportFolder, "Assimp: a file outside the model's folder is not read") {
    write("private.mtl", "newmtl paint\nKd 0.125 0 0\n");
    const Model model =
        importFile(write("art/a.obj", "mtllib ../private.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nusemtl paint\nf 1 2 3\n"));
    CHECK(!testing::contains(model.materialScript, "0.125"));
    CHECK(diagnostics.count("ref/missing-material-library") == 1);
}

TEST_CASE_FIXTURE(ImportFolder, "line ends do not change the names of a .x file's materials") {
    const std::array lines{"xof 0303txt 0032",
                           "Mesh {",
                           "3; 0;0;0;, 1;0;0;, 0;1;0;;",
                           "1; 3;0,1,2;;",
                           "MeshMaterialList {",
                           "1; 1; 0;;",
                           "Material { 1;0;0;1;; 1; 0;0;0;; 0;0;0;; }",
                           "}",
                           "}",
                           ""};
    for (const char* lineEnd : {"\n", "\r\n"}) {
        CHECK(importFile(write("a.x", join(lines, lineEnd))).mesh->subMeshes.at(0).material == "a/material");
    }
}

}  // namespace ogrecook
