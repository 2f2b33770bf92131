#include "converters/geometry/optimize.h"

#include <utility>

#include "converters/geometry/conditioned_test.h"

namespace ogrecook {

TEST_CASE("streams come back from vertex data as they went in") {
    const VertexStreams streams{{{1, 2, 3}, {4, 5, 6}},       {{0, 1, 0}, {1, 0, 0}},    {{1, 0, 0, -1}, {0, 0, 1, 1}},
                                {{1, 0, 0, 1}, {0, 1, 1, 0}}, {{}, {{0.5F, 1}, {2, 3}}}, {{1, 7, 1}}};
    const VertexData vertices = toVertexData(streams);
    const VertexStreams back = toStreams(vertices);
    CHECK(back.positions == streams.positions);
    CHECK(back.normals == streams.normals);
    CHECK(back.tangents == streams.tangents);
    CHECK(back.colours == streams.colours);
    CHECK(back.texCoords == streams.texCoords);
    CHECK(back.weights == streams.weights);
    CHECK(vertices.buffers[0].stride == 2 * sizeof(Vec3));
}

TEST_CASE("optimizing welds a mesh of loose triangles, and keeps its weights, poses, morph keys and levels") {
    const Model whole = testing::livelySheet(6);
    Model loose = whole;
    for (const VertexSet& set : vertexSetsOf(*loose.mesh)) {
        std::vector<uint32_t> sources{0};  // unused
        for (Indices* list : set.indexLists()) {
            for (uint32_t& vertex : list->values) {
                sources.push_back(std::exchange(vertex, sources.size()));
            }
            list->wide = true;
        }
        remapVertices(set, sources, {});
    }
    REQUIRE(loose.mesh->sharedVertices->count > 200);
    CHECK(differencesBetween(whole, loose) == "");

    const Conditioned welded(loose, "--optimize");
    CHECK(welded.vertices(0).count == 49);
    CHECK(welded.vertices(1).count == 49);
    CHECK(!welded.mesh->subMeshes[0].indices.wide);
    CHECK(differencesBetween(whole, welded) == "");
}

TEST_CASE("vertices that differ only in how they move are not welded") {
    const Mesh twins = meshOfStreams({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0}}}, {0, 1, 2, 3, 2, 1});
    CHECK(Conditioned(twins, "--optimize").vertices().count == 3);
    Mesh mesh = twins;
    SUBCASE("weights") { mesh.subMeshes[0].vertices->weights = {{0, 0, 1}, {1, 0, 1}, {2, 0, 1}, {3, 1, 1}}; }
    SUBCASE("a pose") { mesh.poses = {{"Open", 1, false, {{3, {0, 0, 1}}}}}; }
    SUBCASE("a morph key") {
        const MorphKey key{0, {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
        mesh.animations = {{"Open", 1, std::nullopt, {{.target = 1, .morphKeys = {key}}}}};
    }
    CHECK(Conditioned(mesh, "--optimize").vertices().count == 4);
}

TEST_CASE("points drawn in order stay so") {
    const Mesh points = meshOfStreams({.positions = {{2, 0, 0}, {1, 0, 0}}}, {}, Operation::PointList);
    CHECK(*Conditioned(points, "--optimize").mesh == points);
}

TEST_CASE("a regular grid misses the cache at most 0.7 times a triangle, in whatever order it comes") {
    Mesh mesh = testing::skinnedSheet(200);
    SUBCASE("by rows") {}
    SUBCASE("scattered") {
        const std::vector<uint32_t> rows = mesh.subMeshes[0].indices.values;
        for (size_t corner = 0; corner < rows.size(); ++corner) {
            mesh.subMeshes[0].indices.values[corner] = rows[corner / 3 * 7919 % (rows.size() / 3) * 3 + corner % 3];
        }
    }
    REQUIRE(cacheMissesPerTriangle(mesh) > 0.95F);
    for (const CacheEffort effort : {CacheEffort::Quick, CacheEffort::Thorough}) {
        Mesh ordered = mesh;
        optimizeMesh(ordered, effort);
        CHECK(cacheMissesPerTriangle(ordered) <= 0.7F);
    }
}

TEST_CASE("a vertex with no bone and one with five are reported, and the top four are kept") {
    const std::vector<BoneWeight> weights{{0, 0, 0.5F}, {2, 0, 0.1F},  {2, 1, 0.4F},
                                          {2, 2, 0.2F}, {2, 3, 0.05F}, {2, 4, 0.3F}};
    const Mesh mesh = meshOfStreams({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .weights = weights}, {0, 1, 2});
    for (const std::string_view option : {"--optimize", "--max-weights=4"}) {
        const Conditioned result(mesh, option);
        CHECK(testing::contains(result.said("weights/no-bone"), "vertex 1 of submesh 0"));
        CHECK(testing::contains(result.said("weights/too-many"), "vertex 2 of submesh 0"));
        const std::vector<BoneWeight> topFour{{0, 0, 1}, {2, 1, 0.4F}, {2, 4, 0.3F}, {2, 2, 0.2F}, {2, 0, 0.1F}};
        CHECK(result.vertices().weights == (option == "--optimize" ? weights : topFour));
    }
    const std::vector<BoneWeight> two = Conditioned(mesh, "--max-weights=2").vertices().weights;
    REQUIRE(two.size() == 3);
    CHECK(two[1].weight == doctest::Approx(4.0 / 7));
    CHECK(two[2].weight == doctest::Approx(3.0 / 7));
}

TEST_CASE("what animation rewrites gets a buffer of its own") {
    Model model = testing::livelySheet(2);
    for (MorphKey& key : model.mesh->animations[0].tracks[1].morphKeys) key.normals.clear();
    const Conditioned arranged(model, "--arrange-buffers");
    CHECK(arranged.vertices(0).buffers[0].stride == 24);
    CHECK(arranged.vertices(1).buffers[0].stride == 12);
    CHECK(arranged.vertices(1).buffers[1].stride == 20);
    CHECK(differencesBetween(model, arranged) == "");
    CHECK(Conditioned(model, "--strip=skeleton,poses,animations --arrange-buffers").vertices().buffers.size() == 1);
}

}  // namespace ogrecook
