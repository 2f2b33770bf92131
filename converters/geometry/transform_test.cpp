#include "converters/geometry/conditioned_test.h"
#include "testing/posing.h"

namespace ogrecook {
namespace {

Vec3 pointAfter(std::string_view words) {
    const Mesh mesh = meshOfStreams({.positions = {{1, 2, 3}, {3, 6, 3}}}, {}, Operation::PointList);
    return readPositions(Conditioned(mesh, words).vertices())[0];
}

}  // namespace

TEST_CASE("axes, scale, rotation, centring and translation are applied in that order") {
    CHECK(pointAfter("--up=z") == Vec3(1, 3, -2));
    CHECK(pointAfter("--up=x") == Vec3(-2, 1, 3));
    CHECK(pointAfter("--axes=-z,x,y --scale=1,10,-100") == Vec3(-3, 10, -200));
    CHECK(pointAfter("--rotate=90,90,0") == Vec3(2, -3, -1));
    CHECK(pointAfter("--scale=2 --recentre") == Vec3(-2, -4, 0));
    CHECK(pointAfter("--recentre --ground --translate=0,0,7") == Vec3(-1, 0, 7));
    for (const std::string_view words : {"--scale=0", "--scale=1,2", "--axes=x,x,y", "--rotate=90"}) {
        CHECK_MESSAGE(testing::thrownBy([&] { pointAfter(words); }).fault == Fault::Usage, words);
    }
}

TEST_CASE("a stretched, mirrored and turned globe has the normals of its new shape") {
    const Conditioned moved(testing::globe(32), "--scale=1,-2,1.5 --rotate=20,30,40");
    CHECK(differencesBetween(moved, Conditioned(moved, "--normals=90"), 0.02F) == "");
}

TEST_CASE("every pose of a moved model is the old pose, moved") {
    Model model = testing::livelySheet(4);
    model.skeleton->bones[2].scale = {1, 2, 0.5F};
    for (const std::string_view words :
         {"--scale=0.5 --translate=1,2,3", "--up=z", "--scale=-2,2,2 --rotate=10,20,30"}) {
        const auto posedPoints = [](const Model& each) {
            return testing::posedCorners(*each.mesh, *each.skeleton, "Clip0", 0.3F);
        };
        const Conditioned moved(model, words);
        const Conditioned expected(meshOfStreams({posedPoints(model)}, {}, Operation::PointList), words);
        REQUIRE(testing::gapBetween(posedPoints(moved), testing::restCorners(*moved.mesh)) > 1);
        CHECK_MESSAGE(testing::gapBetween(posedPoints(moved), readPositions(expected.vertices())) < 1e-3F, words);
        CHECK(moved.diagnostics.count(Severity::Warning) == 0);
    }
    CHECK(Conditioned(model, "--scale=1,2,1").diagnostics.count("transform/animation-differs") == 1);
}

TEST_CASE("poses, morph keys, bounds and LOD distances move with the mesh") {
    Model model = testing::livelySheet(2);
    model.mesh->bounds = {Vec3(-500), Vec3(500), 900};
    const Conditioned moved(model, "--up=z --scale=2 --translate=10,0,0");
    CHECK(moved.mesh->poses[0].offsets[1] == PoseOffset{4, {0, 2, 10}, {0, 1, 0}});
    CHECK(moved.mesh->animations[0].tracks[1].morphKeys[0].positions == readPositions(moved.vertices(1)));
    CHECK(moved.mesh->bounds->maximum == Vec3(1010, 1000, 1000));
    CHECK(moved.mesh->lods[0].value == 200);
}

}  // namespace ogrecook
