// Has real OGRE judge what conditioning makes of other people's meshes.

#include <algorithm>
#include <glm/glm.hpp>

#include "cli/condition_fixture.h"
#include "formats/image/decode.h"
#include "testing/posing.h"
#include "testing/sample_shapes.h"

namespace ogrecook {
namespace {

// A pose's digest counts its vertices, which welding lessens.
std::string withoutPoseDigests(const std::string& digest) { return digest.substr(0, digest.find("\npose ")); }

}  // namespace

TEST_CASE_FIXTURE(ConditionFolder, "OGRE draws the same triangles after optimize, and reads every other result") {
    SKIP_WITHOUT_CORPUS();
    size_t count = 0;
    for (const std::string& file : testing::corpusFiles({".mesh"})) {
        CAPTURE(file);
        take(file, "in.mesh");
        ours("convert in.mesh -o plain.mesh");
        ours("convert in.mesh -o welded.mesh --optimize --arrange-buffers");
        CHECK(withoutPoseDigests(judge("mesh welded.mesh")) == withoutPoseDigests(judge("mesh plain.mesh")));
        if (count++ % 4 != 0) continue;  // to save time
        ours("convert in.mesh -o all.mesh --normals 50 --tangents --lod 3 --edge-lists --pack-normals --extremes 4");
        CHECK(testing::contains(judge("mesh all.mesh"), "submesh"));
    }
}

TEST_CASE_FIXTURE(ConditionFolder, "edge lists are those that OGRE builds") {
    const auto compare = [&](const std::string& options) {
        ours("convert in.mesh -o bare.mesh --ogre 1.12 " + options);
        if (attempt("OgreMeshUpgrader", "-r bare.mesh theirs.mesh").status != 0) return false;
        ours("convert bare.mesh -o ours.mesh --edge-lists");
        CHECK(mesh("ours.mesh").edgeLists == mesh("theirs.mesh").edgeLists);
        return true;
    };
    write("in.mesh", testing::meshBytes(testing::globe(8)).bytes());
    CHECK(compare("--lod 2"));
    SKIP_WITHOUT_CORPUS();
    size_t compared = 0;
    for (const std::string& file : testing::corpusFiles({".mesh"})) {
        CAPTURE(file);
        take(file, "in.mesh");
        compared += compare("--strip edge-lists") ? 1 : 0;
    }
    CHECK(compared > 190);
}

TEST_CASE_FIXTURE(ConditionFolder, "tangents have the direction and handedness of OGRE's") {
    write("in.mesh", testing::meshBytes(testing::skinnedSheet(40)).bytes());
    for (const std::string scale : {"1", "-1,1,1"}) {
        ours("convert in.mesh -o bare.mesh --scale " + scale);
        ours("convert bare.mesh -o ours.mesh --tangents");
        run("OgreMeshUpgrader", "-e -t -ts 4 -tm bare.mesh theirs.mesh");
        CHECK(ours("diff ours.mesh theirs.mesh --tolerance 0.03") == "same content\n");
    }
}

TEST_CASE_FIXTURE(ConditionFolder, "OGRE poses a conditioned model as it did the original") {
    SKIP_WITHOUT_CORPUS();
    takeSamples({"robot.mesh", "robot.skeleton"});
    const std::vector<Vec3> before = judgedPose("robot.mesh Walk 0.7");

    ours("convert robot.mesh -o moved.mesh --scale 2,2,-2 --rotate 0,30,0 --translate 1,2,3");
    const Mat3 linear({1.7320508F, 0, -1}, {0, 2, 0}, {-1, 0, -1.7320508F});
    std::vector<Vec3> expected = before;
    for (Vec3& corner : expected) corner = linear * corner + Vec3(1, 2, 3);
    CHECK(testing::gapBetween(judgedPose("moved.mesh Walk 0.7"), expected) < 1e-3F);

    ours("convert robot.mesh -o shaded.mesh --normals 30 --tangents --lod 2 --optimize --max-weights 4");
    CHECK(testing::gapBetween(judgedPose("shaded.mesh Walk 0.7"), before) == 0);

    // Each of five bones in a chain may turn by the tolerance, and the robot is 100 high.
    ours("convert robot.skeleton -o thin.skeleton --reduce-keys 0.001");
    ours("convert robot.mesh -o thin.mesh --skeleton-link thin.skeleton");
    CHECK(read("thin.skeleton").size() < read("robot.skeleton").size());
    CHECK(testing::gapBetween(judgedPose("thin.mesh Walk 0.7"), before) < 0.5F);
}

TEST_CASE_FIXTURE(ConditionFolder, "a moved mesh brings its own copy of the skeleton, and a shared one moves once") {
    const Model model = testing::livelySheet(2);
    for (const char* name : {"in/a.mesh", "in/sheet.mesh"}) write(name, testing::meshBytes(*model.mesh).bytes());
    const std::string skeleton(testing::skeletonBytes(*model.skeleton).text());
    write("in/sheet.skeleton", skeleton);

    ours("convert in/a.mesh --scale 2 -o big.mesh");
    CHECK(mesh("big.mesh").skeleton == "big.skeleton");
    CHECK(read("big.skeleton") != skeleton);
    CHECK(testing::contains(attempt(testing::programPath(), "convert in/sheet.mesh in/a.mesh --scale 2 --force").err,
                            "output/clash"));
    CHECK(read("in/sheet.skeleton") == skeleton);
    ours("convert in --scale 2 --force");
    CHECK(read("in/sheet.skeleton") == read("big.skeleton"));
    CHECK(mesh("in/sheet.mesh").skeleton == "sheet.skeleton");

    write("lone/a.mesh", testing::meshBytes(*model.mesh).bytes());
    CHECK(testing::contains(attempt(testing::programPath(), "convert lone/a.mesh --up z -o b.mesh").err,
                            "ref/missing-skeleton"));
    ours("convert b.mesh --merge lone/a.mesh -o both.mesh");
    CHECK(mesh("both.mesh").subMeshes.size() == 4);
}

TEST_CASE_FIXTURE(ConditionFolder, "the meshes of ogre-next convert, are read by OGRE, and draw") {
    SKIP_WITHOUT_CORPUS();
    size_t count = 0;
    for (const std::string& file : testing::corpusFiles({".mesh"})) {
        if (!testing::contains(os::readFile(file).text().substr(0, 32), "_v2.1")) continue;
        CAPTURE(file);
        const std::string name = std::to_string(count++);
        take(file, "next.mesh");
        ours("convert next.mesh -o " + name + ".mesh");
        CHECK(testing::contains(judge("mesh " + name + ".mesh"), "submesh"));
        draw(name, "--background 0,0,0 --culling off");
        const Image image = decodeImage(asBytes(read(name + ".png")), name);
        CHECK(std::ranges::count(image.pixels, 0) < 3 * (192 * 192 - 50));
    }
    CHECK(count == 31);

    // The same model is in the corpus in both formats.
    takeSamples({"ninja.mesh", "ninja.skeleton"});
    take(testing::corpusPath("ogre-next-v2/Media/models/ninja.mesh"), "next.mesh");
    ours("convert next.mesh -o back.mesh");
    CHECK(testing::gapBetween(judgedPose("back.mesh Kick 0.4"), judgedPose("ninja.mesh Kick 0.4")) < 1e-3F);
}

}  // namespace ogrecook
