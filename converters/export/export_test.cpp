#include "converters/export/export.h"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "converters/geometry/streams.h"
#include "converters/import/import_fixture.h"
#include "formats/image/decode.h"

namespace ogrecook {
namespace {

// A textured square, as a strip over shared vertices of which one is unused.
Model squareModel() {
    Model model;
    model.mesh.emplace().sharedVertices =
        toVertexData({.positions = {{9, 9, 9}, {0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 2, 0}},
                      .normals = std::vector(5, Vec3(0, 0, 1)),
                      .texCoords = {std::vector(5, Vec2(0.5F, 0.25F))}});
    model.mesh->subMeshes = {{"Paint/Red", Operation::TriangleStrip, {}, {{1, 2, 3, 4}}}};
    model.mesh->names = {{0, "sheet \"one\""}};
    return model;
}

// What is exported is read back through Assimp.
struct ExportFolder : testing::ImportFolder {
    Model model = squareModel();

    ExportFolder() {
        write("paint.material",
              "material Paint/Red { technique { pass {\n diffuse 1 0 0 0.5\n scene_blend alpha_blend\n"
              "cull_hardware none\n texture_unit {\n texture red.tga\n } } } }");
        // One pixel, blue first.
        write("red.tga", Bytes{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 10, 20, 200});
    }

    std::string exportAs(const std::string& name) {
        Job job;
        Resources resources(job, {}, path());
        for (const auto& texture :
             exportModel(model, "a.mesh", {*exportFormatOf(name), *this / name}, resources, job)) {
            write(joinPath(folderOf(name), texture.name), texture.contents.bytes());
        }
        job.outputs.publish();
        diagnostics.append(job.diagnostics);
        return *this / name;
    }
};

}  // namespace

TEST_CASE_FIXTURE(ExportFolder, "geometry, material and texture survive each format") {
    for (const char* name : {"a/a.gltf", "b/a.glb", "c/a.obj"}) {
        INFO(name);
        const Model back = importFile(exportAs(name));
        CHECK(testing::restsAs(back, {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {1, 2, 0}}));
        const std::vector<Vec3> corners = testing::restCorners(*back.mesh);
        REQUIRE(corners.size() == 6);
        for (const size_t i : {0, 3}) CHECK(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i]).z > 0);
        CHECK(readStream<Vec2>(*back.mesh->subMeshes[0].vertices, Semantic::TexCoord)[0] == Vec2(0.5F, 0.25F));
        CHECK(testing::contains(back.materialScript, "diffuse 1 0 0 0.5\n"));
        CHECK(decodeImage(back.textures.at(0).contents.bytes(), "").pixels == Bytes{200, 20, 10, 255});
    }
    CHECK(diagnostics.items().empty());
    const Value gltf = parseJson(read("a/a.gltf"), "a.gltf");
    CHECK(gltf["meshes"].items().at(0)["name"].text() == "sheet \"one\"");
    CHECK(gltf["materials"].items().at(0)["doubleSided"].flag());
    CHECK(gltf["accessors"].items().at(0)["max"].items().at(1).real() == 2);
}

TEST_CASE_FIXTURE(ExportFolder, "a skinned mesh poses the same after glTF and back") {
    const Quat tilt = glm::angleAxis(1.0F, glm::normalize(Vec3(1, 2, 3)));
    // A gap in the handles, a child before its parent, an uneven rest scale, a vertex with no bone, and a wide turn.
    model.skeleton = {.bones = {{"tip", 5, 0, {0, 1, 0}, tilt}, {"root", 0, {}, {1, 0, 0}, tilt, {2, 3, 1}}}};
    model.skeleton->animations = {{"sway",
                                   2,
                                   {},
                                   {{5, {{0.5F}, {1.5F, glm::angleAxis(2.5F, Vec3(0, 1, 0)), {1, 0, 0}}}},
                                    {0, {{0}, {2, tilt, {0, 0, 1}, Vec3(2)}}}}},
                                  {"idle", 1}};
    model.mesh->sharedVertices->weights = {{1, 0, 1}, {2, 0, 0.25F}, {2, 5, 0.75F}, {3, 5, 1}};
    const Model back = importFile(exportAs("a.glb"));
    for (const float time : {0.0F, 0.3F, 0.7F, 1.31F, 1.9F}) {
        CHECK(testing::posesAs(back, time, testing::posedCorners(*model.mesh, *model.skeleton, "sway", time), 2e-3F,
                               "sway"));
    }
    CHECK(back.skeleton->animations.at(1).length == 1);

    model.mesh->sharedVertices->weights[0].bone = 3;
    CHECK(testing::thrownBy([&] { exportAs("a.glb"); }).code == "export/unknown-bone");
}

TEST_CASE_FIXTURE(ExportFolder, "poses and morph keys become morph targets, and come back as poses") {
    model.mesh->poses = {{"smile", 0, false, {{4, {0, 0, 3}}}}};
    const MorphKey flat{0, readPositions(*model.mesh->sharedVertices)};
    MorphKey bent{1, flat.positions};
    bent.positions[1].z = 5;
    model.mesh->animations = {{"grin", 2, {}, {{VertexTrack::Kind::Pose, 0, {}, {{0}, {1, {{0, 0.5F}}}}}}},
                              {"bend", 1, {}, {{VertexTrack::Kind::Morph, 0, {flat, bent}}}}};
    const Mesh back = importFile(exportAs("a.glb")).mesh.value();
    REQUIRE(back.poses.size() == 3);
    CHECK(back.poses[0].name == "smile");
    const PoseOffset smile = back.poses[0].offsets.at(0);
    CHECK(smile.position == Vec3(0, 0, 3));
    CHECK(readPositions(*back.subMeshes[0].vertices).at(smile.vertex) == Vec3(1, 2, 0));
    CHECK(back.poses[2].offsets.at(0).position == Vec3(0, 0, 5));
    CHECK(back.animations.at(0).tracks.at(0).poseKeys == std::vector<PoseKey>{{0}, {1, {{0, 0.5F}}}, {2, {{0, 0.5F}}}});
    CHECK(back.animations.at(1).tracks.at(0).poseKeys == std::vector<PoseKey>{{0, {{1, 1}}}, {1, {{2, 1}}}});
}

TEST_CASE_FIXTURE(ExportFolder, "submeshes that share vertices each take their own, with weights and poses") {
    // A row of triangles, each with a corner of the next. A pose lifts each vertex by its distance along the row.
    constexpr uint32_t kTriangles = 5;
    VertexStreams row;
    Mesh& mesh = model.mesh.emplace();
    mesh.poses = {{"lift"}};
    for (uint32_t vertex = 0; vertex <= 2 * kTriangles; ++vertex) {
        row.positions.emplace_back(vertex, vertex % 2, 0);
        row.weights.push_back({vertex, static_cast<uint16_t>(vertex % 3 == 0), 1});
        mesh.poses[0].offsets.push_back({vertex, {0, 0, vertex + 1}});
    }
    mesh.sharedVertices = toVertexData(row);
    for (uint32_t first = 0; first < 2 * kTriangles; first += 2) {
        mesh.subMeshes.push_back(
            {fmt::format("Paint{}", first), Operation::TriangleList, {}, {{first, first + 2, first + 1}}});
    }
    model.skeleton = {.bones = {{"still", 0}, {"moved", 1}}};
    model.skeleton->animations = {{"rise", 1, {}, {{1, {{0}, {.time = 1, .translation = {0, 7, 0}}}}}}};

    const Model back = importFile(exportAs("a.glb"));
    CHECK(testing::posesAs(back, 0.5F, testing::posedCorners(mesh, *model.skeleton, "rise", 0.5F), 1e-5F, "rise"));
    REQUIRE(back.mesh->subMeshes.size() == kTriangles);
    size_t lifted = 0;
    for (const Pose& pose : back.mesh->poses) {
        const std::vector<Vec3> positions = readPositions(*back.mesh->targetVertices(pose.target));
        CHECK(positions.size() == 3);
        for (const PoseOffset& offset : pose.offsets) CHECK(offset.position.z == positions.at(offset.vertex).x + 1);
        lifted += pose.offsets.size();
    }
    CHECK(lifted == 3 * kTriangles);
}

TEST_CASE_FIXTURE(ExportFolder, "what is missing or left out is said") {
    model.mesh->skeleton = "a.skeleton";
    model.mesh->subMeshes.push_back({"Gone", Operation::LineStrip, {}, {{0, 1, 2}}});
    exportAs("a.obj");
    CHECK(testing::contains(read("a.obj"), "usemtl Gone\n"));
    CHECK(testing::contains(read("a.obj"), "l 5 6\nl 6 7\n"));
    CHECK(diagnostics.count("ref/missing-material") == 1);
    CHECK(diagnostics.count("export/left-out") == 1);
}

}  // namespace ogrecook
