#include "converters/geometry/conditioned_test.h"
#include "converters/geometry/surface_distance.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

size_t trianglesAt(const Mesh& mesh, size_t level) {
    return surfaceTriangles(mesh, MeshPoints(mesh), level).size() / 3;
}

float errorAt(const Mesh& mesh, size_t level) {
    const MeshPoints points(mesh);
    return SurfaceDistance(points.positions, surfaceTriangles(mesh, points, level)).fromFarthest(points.positions);
}

}  // namespace

TEST_CASE("the distance to a surface is to its nearest face, edge or corner") {
    const Mesh cube = testing::cube();
    const MeshPoints points(cube);
    const SurfaceDistance distance(points.positions, cube.subMeshes[0].indices.values);
    const std::vector<Vec3> places{{0.5F, 0.25F, 3}, {4, 5, 0.5F}, {-2, -3, -3}, {0, 0.75F, 0}};
    CHECK(distance.from(places) == std::vector<float>{2, 5, 3, 0.25F});
    CHECK(distance.fromFarthest(places) == 5);
}

TEST_CASE("each level halves the last, and no crack opens at a seam or between submeshes") {
    for (const uint32_t rings : {24U, 100U}) {
        const Conditioned made(testing::globe(rings), "--lod=3 --edge-lists");
        const Mesh& mesh = *made.mesh;
        REQUIRE(mesh.edgeLists.size() == 4);
        for (size_t level = 1; level <= 3; ++level) {
            CHECK(trianglesAt(mesh, level) == doctest::Approx(trianglesAt(mesh, 0) >> level).epsilon(0.01));
            CHECK(mesh.edgeLists[level].closed);
            CHECK(mesh.lods[level - 1].value > (level == 1 ? 0 : mesh.lods[level - 2].value));
            // A triangle across the seam would run through the whole texture.
            const std::vector<Vec2> texCoords = readStream<Vec2>(made.vertices(), Semantic::TexCoord);
            const std::vector<uint32_t>& indices = mesh.subMeshes[0].lods[level - 1].values;
            float widest = 0;
            for (uint32_t corner = 0; corner < indices.size(); ++corner) {
                widest = std::max(widest, texCoords[indices[corner]].x - texCoords[indices[nextCorner(corner)]].x);
            }
            CHECK(widest < 0.75F);
        }
    }
}

TEST_CASE("the error that is reported is the one reached, and a bound on it is kept") {
    const Conditioned made(testing::globe(24), "--lod=2 --lod-error=0.01");
    REQUIRE(made.mesh->lods.size() == 2);
    for (const size_t level : {1, 2}) {
        const float error = errorAt(*made.mesh, level);
        CHECK(error <= 0.01F * level);
        CHECK(error > 0.005F * level);
        CHECK(testing::contains(made.said("lod/level"), fmt::format("an error of {:.3g} ", error)));
    }
}

TEST_CASE("a dense mesh is simplified as closely as its curvature allows, on any number of threads") {
    // Its sharpest bend has a radius of 8.3, from which a chord of two cells strays by 0.015.
    const Mesh sheet = testing::skinnedSheet(200);
    const unsigned threads = threadCount();
    setThreadCount(3);
    const Conditioned made(sheet, "--lod=1");
    setThreadCount(1);
    CHECK(*Conditioned(sheet, "--lod=1").mesh == *made.mesh);
    setThreadCount(threads);
    CHECK(errorAt(*made.mesh, 1) < 0.015F);
}

TEST_CASE("the tip of a thin spike is kept") {
    Mesh mesh = testing::globe(12);
    const VertexStreams spike{{{0, 3, 0}, {0.001F, 1, 0}, {-0.001F, 1, -0.001F}, {-0.001F, 1, 0.001F}}};
    mesh.subMeshes.push_back(meshOfStreams(spike, {0, 1, 2, 0, 2, 3, 0, 3, 1, 3, 2, 1}).subMeshes[0]);
    CHECK(errorAt(*Conditioned(mesh, "--lod=1").mesh, 1) < 0.1F);
}

TEST_CASE("a faceted model is simplified too") {
    const Conditioned made(testing::globe(12), "--normals=0 --lod=1");
    CHECK(trianglesAt(*made.mesh, 1) == doctest::Approx(trianglesAt(*made.mesh, 0) / 2).epsilon(0.02));
}

TEST_CASE("levels take the reductions, distances, pixel counts and meshes that are given") {
    const Conditioned far(testing::globe(12), "--lod-reduction=0.25,0.5 --lod-distance=10,30 --lod-mesh=dot.mesh");
    CHECK(far.mesh->lods == std::vector<LodLevel>{{10}, {30}, {60, "dot.mesh"}});
    CHECK(trianglesAt(*far.mesh, 1) == 396);
    const Conditioned small(testing::globe(12), "--lod=2 --lod-pixels=4000");
    CHECK(small.mesh->lodStrategy == LodStrategy::PixelCount);
    CHECK(small.mesh->lods == std::vector<LodLevel>{{4000}, {1000}});

    for (const std::string_view words : {"--lod-distance=20,10", "--lod-reduction=50", "--lod-mesh=a.mesh",
                                         "--lod=1 --lod-error=1,2", "--lod-distance=1 --lod-pixels=1"}) {
        CHECK_MESSAGE(testing::thrownBy([&] { return Conditioned(testing::cube(), words); }).fault == Fault::Usage,
                      words);
    }
}

TEST_CASE("a mesh that cannot be simplified says so, and lines are kept at every level") {
    Mesh mesh = meshOfStreams({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}}, {0, 1}, Operation::LineList);
    CHECK(Conditioned(mesh, "--lod=2").diagnostics.count("lod/fewer-levels") == 1);
    mesh.subMeshes.push_back(testing::globe(8).subMeshes[0]);
    CHECK(Conditioned(mesh, "--lod=1").mesh->subMeshes[0].lods.at(0).values == std::vector<uint32_t>{0, 1});
}

TEST_CASE("edge lists that a mesh has are made again when its triangles change") {
    const Conditioned before(testing::globe(6), "--edge-lists");
    const Conditioned after(before, "--optimize --scale=2");
    CHECK(after.mesh->edgeLists != before.mesh->edgeLists);
    CHECK(after.mesh->edgeLists == Conditioned(after, "--strip=edge-lists --edge-lists").mesh->edgeLists);
}

TEST_CASE("edge lists are never left pointing at a submesh that has no vertices of its own") {
    const Model mixed = testing::livelySheet(3);
    const Conditioned made(mixed, "--edge-lists");
    CHECK(!made.mesh->sharedVertices);
    CHECK(differencesBetween(mixed, made) == "edge lists: only in the second\n");
}

}  // namespace ogrecook
