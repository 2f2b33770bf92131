// Normals, tangents and their packing.

#include "converters/geometry/conditioned_test.h"

namespace ogrecook {
namespace {

// Two squares facing +Z, with V running down and U mirrored about the edge between them.
Mesh mirroredWings() {
    Mesh mesh = meshOfStreams({.positions = {{-1, 0, 0}, {0, 0, 0}, {1, 0, 0}, {-1, 1, 0}, {0, 1, 0}, {1, 1, 0}},
                               .normals = std::vector<Vec3>(6, {0, 0, 1}),
                               .texCoords = {{{0, 1}, {1, 1}, {0, 1}, {0, 0}, {1, 0}, {0, 0}}},
                               .weights = {{0, 0, 1}, {1, 1, 1}, {2, 2, 1}, {3, 3, 1}, {4, 4, 1}, {5, 5, 1}}},
                              {0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4});
    mesh.lods = {{10}};
    mesh.subMeshes[0].lods = {{{0, 1, 4, 1, 2, 4}}};
    mesh.poses = {{"Bend", 1, false, {{4, {0, 0, 1}}}}};
    return mesh;
}

}  // namespace

TEST_CASE("a cube is faceted below a crease angle of 90 degrees, and round from there on") {
    const Conditioned faceted(testing::cube(), "--normals=89");
    const VertexStreams streams = toStreams(faceted.vertices());
    const std::vector<uint32_t>& indices = faceted.mesh->subMeshes[0].indices.values;
    CHECK(streams.positions.size() == 24);
    for (size_t corner = 0; corner < indices.size(); ++corner) {
        const Vec3 face = glm::normalize(faceNormal(streams.positions, &indices[corner / 3 * 3]));
        CHECK(glm::distance(streams.normals[indices[corner]], face) < 1e-6F);
    }

    const Conditioned round(faceted, "--normals=90 --optimize");
    const VertexStreams welded = toStreams(round.vertices());
    REQUIRE(welded.positions.size() == 8);
    for (size_t i = 0; i < 8; ++i) CHECK(glm::distance(welded.normals[i], glm::normalize(welded.positions[i])) < 1e-4F);
}

TEST_CASE("normals are smooth across texture seams and submeshes") {
    const Model globe{testing::globe(24)};
    const Conditioned made(Conditioned(globe, "--strip=normals"), "--normals=40");
    CHECK(differencesBetween(globe, made, 0.01F) == "");
}

TEST_CASE("the two sides of a sheet keep opposite normals") {
    const Mesh sheet = meshOfStreams({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}, {0, 1, 2, 2, 1, 0});
    const std::vector<Vec3> normals = toStreams(Conditioned(sheet, "--normals=180").vertices()).normals;
    CHECK(std::count(normals.begin(), normals.end(), Vec3(0, 0, 1)) == 3);
    CHECK(std::count(normals.begin(), normals.end(), Vec3(0, 0, -1)) == 3);
}

TEST_CASE("morph keys get the normals of their own shape") {
    const Conditioned made(testing::livelySheet(4), "--normals=180");
    const MorphKey& flat = made.mesh->animations[0].tracks[1].morphKeys[1];
    for (const Vec3& normal : flat.normals) CHECK(glm::distance(normal, Vec3(0, 1, 0)) < 1e-6F);
}

TEST_CASE("tangents are split at a mirrored seam, at every level, and weights and poses follow") {
    const Conditioned made(mirroredWings(), "--tangents");
    const VertexStreams streams = toStreams(made.vertices());
    CHECK(streams.positions.size() == 8);
    const SubMesh& subMesh = made.mesh->subMeshes[0];
    for (const Indices& list : {subMesh.indices, subMesh.lods[0]}) {
        for (size_t corner = 0; corner < list.values.size(); ++corner) {
            const bool left = corner < list.values.size() / 2;
            CHECK(streams.tangents[list.values[corner]] == (left ? Vec4(1, 0, 0, 1) : Vec4(-1, 0, 0, -1)));
        }
    }
    CHECK(differencesBetween({mirroredWings()}, Conditioned(made, "--strip=tangents")) == "");
}

TEST_CASE("a mirrored mesh has the tangents that would be made for it") {
    const Conditioned mirroredAfter(Conditioned(testing::globe(6), "--tangents"), "--scale=1,1,-1");
    const Conditioned mirroredBefore(testing::globe(6), "--scale=1,1,-1 --tangents --optimize");
    CHECK(differencesBetween(mirroredAfter, mirroredBefore, 1e-5F) == "");
}

TEST_CASE("tangents say what they lack, and are usable even where the texture has no area") {
    CHECK(Conditioned(testing::cube(), "--tangents").diagnostics.count("tangents/no-texture-coordinates") == 1);
    const Mesh pinched = meshOfStreams(
        {.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .texCoords = {std::vector(3, Vec2(0))}}, {0, 1, 2});
    const Conditioned made(pinched, "--tangents");
    CHECK(made.diagnostics.count("tangents/normals-made") == 1);
    const Vec4 tangent = toStreams(made.vertices()).tangents.at(0);
    CHECK(glm::length(Vec2(tangent)) == doctest::Approx(1));
}

TEST_CASE("packed normals and tangents keep direction and handedness") {
    const Conditioned floats(testing::globe(6), "--scale=-1,1,1 --tangents");
    const Conditioned packed(floats, "--pack-normals");
    CHECK(packed.vertices().findElement(Semantic::Normal)->type == ElementType::Int1010102Norm);
    CHECK(packed.vertices().findElement(Semantic::Tangent)->type == ElementType::Int1010102Norm);
    CHECK(differencesBetween(floats, packed, 0.5F / 511 + 1e-6F) == "");
    CHECK(Conditioned(testing::livelySheet(2), "--pack-normals").diagnostics.count("normals/not-packed") == 2);
}

}  // namespace ogrecook
