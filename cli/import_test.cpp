#include <fmt/core.h>

#include <glm/glm.hpp>

#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/base/value.h"
#include "formats/milkshape/document.h"
#include "testing/posing.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

struct ImportRuns : testing::TempFolder {
    const std::string judge = testing::corpusPath("../judge/ogre-judge");

    // Returns the output's path.
    std::string convert(const std::string& input, const std::string& output, std::vector<std::string> more = {}) const {
        more.insert(more.begin(), {"convert", input, "-o", *this / output});
        const testing::ProcessResult result = testing::runOgrecook(more);
        CHECK_MESSAGE(result.status == 0, result.err);
        return *this / output;
    }

    // The triangles' corners as real OGRE has them: at rest, or given a clip and a time.
    std::vector<Vec3> judgedCorners(std::vector<std::string> meshClipAndTime) const {
        meshClipAndTime.insert(meshClipAndTime.begin(), {judge, "pose"});
        const testing::ProcessResult result = testing::runProgram(meshClipAndTime);
        REQUIRE_MESSAGE(result.status == 0, result.err);
        const std::vector<std::string_view> words = splitWords(result.out);
        std::vector<Vec3> corners(words.size() / 3);
        for (size_t i = 0; i < words.size(); ++i)
            corners[i / 3][static_cast<int>(i % 3)] = parseNumber<float>(words[i]).value();
        return corners;
    }
};

// The gap between two sets of corners, as a share of their size.
float relativeGap(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    REQUIRE(a.size() == b.size());
    float size = 0;
    for (const Vec3& corner : a) size = std::max(size, glm::distance(corner, a[0]));
    return testing::gapBetween(a, b) / size;
}

std::vector<Vec3> cornersOfBinaryStl(const std::string& file) {
    constexpr size_t kFirstCorner = 96;
    constexpr size_t kTriangleSize = 50;
    const Blob stl = os::readFile(file);
    std::vector<Vec3> corners;
    for (size_t at = kFirstCorner; at < stl.size(); at += kTriangleSize) {
        for (const Vec3& corner : loadUnaligned<std::array<Vec3, 3>>(stl.data() + at)) corners.push_back(corner);
    }
    return corners;
}

}  // namespace

TEST_CASE_FIXTURE(ImportRuns, "an import writes a mesh, a skeleton, a script that checks clean, and its textures") {
    convert(testing::sourcePath("testdata/showcase/models/chef.ms3d"), "out/cook.mesh", {"--clip", "Walk=1-25"});
    const auto facts = [&](const std::string& file) {
        return parseJson(testing::runOgrecook({"info", file, "--format", "json"}, path()).out, file);
    };
    CHECK(facts("out/cook.mesh")["skeleton"].text() == "cook.skeleton");
    CHECK(facts("out/cook.mesh")["submeshes"].items().at(0)["material"].text().starts_with("cook/"));
    CHECK(facts("out/cook.skeleton")["animations"].items().at(0)["name"].text() == "Walk");
    const testing::ProcessResult checked = testing::runOgrecook({"check", "out"}, path());
    CHECK_MESSAGE(checked.status == 0, checked.out);

    const Value source = facts(testing::sourcePath("testdata/showcase/models/chef.ms3d"));
    CHECK(source["format"].text() == "milkshape");
    CHECK(source["triangles"].integer() == facts("out/cook.mesh")["triangles"].integer());
    CHECK(has("out/" + source["textures"].items().at(0).text()));
}

TEST_CASE_FIXTURE(ImportRuns, "models that have different textures of one name each keep their own") {
    const milkshape::Document document{.vertices = {{}},
                                       .triangles = {{}},
                                       .groups = {{"body", {0}, 0}},
                                       .materials = {{.name = "skin", .texture = "body.bmp"}}};
    for (const char* name : {"a", "b", "c"}) {
        write(fmt::format("{0}/{0}.ms3d", name), milkshape::writeBinary(document));
        write(fmt::format("{}/body.bmp", name), name);
    }
    CHECK(testing::runOgrecook({"convert", "a/a.ms3d", "b/b.ms3d", "-o", "out/", "--force"}, path()).status == 0);
    CHECK(read("out/body.bmp") == "a");
    CHECK(testing::runOgrecook({"convert", "c/c.ms3d", "-o", "out/"}, path()).status == 0);
    for (const std::string name : {"a", "b", "c"}) {
        const std::string script = read("out/" + name + ".material");
        const std::string_view texture = splitWords(std::string_view(script).substr(script.find("texture ")))[1];
        CHECK(read(joinPath("out", texture)) == name);
    }
}

TEST_CASE_FIXTURE(ImportRuns, "a file that crashes Assimp is named, and stops no other") {
    write("bad.md5mesh",
          "MD5Version 10\ncommandline \"\"\njoints {\n\"a\" -1 ( 0 0 0 ) ( 0 0 0 )\n}\nmesh {\ntri 4294967295 0 0 "
          "0\n}\n");
    write("good.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const testing::ProcessResult result = testing::runOgrecook({"convert", "-j1", "bad.md5mesh", "good.obj"}, path());
    CHECK(result.status == 1);
    CHECK(testing::contains(result.err, "bad.md5mesh: error: Assimp crashed"));
    CHECK(listFiles(path()) == std::vector<std::string>{"bad.md5mesh", "good.material", "good.mesh", "good.obj"});
}

TEST_CASE_FIXTURE(ImportRuns, "every foreign model of the corpus converts, and OGRE loads the result") {
    SKIP_WITHOUT_CORPUS();
    SKIP_UNLESS(isFile(judge), "no judge lies beside the corpus");
    size_t count = 0;
    for (const std::string& file :
         testing::corpusFiles({".3ds", ".ms3d", ".txt", ".fbx", ".dae", ".obj", ".x", ".gltf", ".glb"})) {
        INFO(file);
        if (extensionOf(file) == ".txt" && !milkshape::isAscii(os::readFile(file).bytes())) continue;
        const std::string name = fmt::format("m{}", count++);
        CHECK(!judgedCorners({convert(file, name + ".mesh")}).empty());
        if (has(name + ".skeleton"))
            CHECK(testing::runProgram({judge, "skeleton", *this / (name + ".skeleton")}).status == 0);
    }
    CHECK(count > 100);
    CHECK(testing::runProgram({judge, "scripts", path()}).out.empty());
}

TEST_CASE_FIXTURE(ImportRuns, "still 3DS and Milkshape geometry is where Assimp has it") {
    SKIP_WITHOUT_CORPUS();
    SKIP_UNLESS(isFile(judge) && testing::hasProgram("assimp"), "needs the judge and assimp");
    for (const char* name : {"assimp/3DS/test1.3ds", "assimp/3DS/fels.3ds", "assimp/MS3D/jeep1.ms3d",
                             "jme2/src/jmetest/data/model/char.3ds"}) {
        INFO(name);
        const std::string file = testing::corpusPath(name);
        REQUIRE(testing::runProgram({"assimp", "export", file, *this / "a.stl", "-fstlb", "-ptv"}).status == 0);
        CHECK(relativeGap(judgedCorners({convert(file, "a.mesh")}), cornersOfBinaryStl(*this / "a.stl")) < 1e-5F);
    }
}

TEST_CASE_FIXTURE(ImportRuns, "182 relative rotation keys end where 3ds Max left the object") {
    SKIP_WITHOUT_CORPUS();
    SKIP_UNLESS(isFile(judge), "no judge lies beside the corpus");
    // The file was saved at frame 180, and its vertices are stored as they stood then. Cut the keyframer off to see
    // them.
    const std::string file = testing::corpusPath("assimp/3DS/RotatingCube.3DS");
    const Blob whole = os::readFile(file);
    constexpr size_t kEditorAt = 16;
    const uint32_t size = kEditorAt + loadUnaligned<uint32_t>(whole.data() + kEditorAt + 2);
    Bytes still(whole.data(), whole.data() + size);
    storeUnaligned(&still[2], size);
    CHECK(relativeGap(judgedCorners({convert(file, "moving.mesh"), "default", "6"}),
                      judgedCorners({convert(write("still.3ds", still), "still.mesh")})) < 1e-4F);
}

TEST_CASE_FIXTURE(ImportRuns, "a binary Milkshape file and its ASCII twin pose alike in OGRE") {
    SKIP_WITHOUT_CORPUS();
    SKIP_UNLESS(isFile(judge), "no judge lies beside the corpus");
    const std::string run = testing::corpusPath("jme2/src/jmetest/data/model/msascii/run");
    CHECK(relativeGap(judgedCorners({convert(run + ".ms3d", "a.mesh"), "default", "0.43"}),
                      judgedCorners({convert(run + ".txt", "b.mesh", {"--fps", "25"}), "default", "0.43"})) < 1e-5F);
}

TEST_CASE_FIXTURE(ImportRuns, "skinned models pose the same in OGRE after glTF and back") {
    SKIP_WITHOUT_CORPUS();
    SKIP_UNLESS(isFile(judge), "no judge lies beside the corpus");
    const std::string skin = convert(testing::corpusPath("assimp/glTF2/simple_skin/simple_skin.gltf"), "skin.mesh");
    for (const auto& [mesh, clip] :
         {std::pair(skin, "default"), std::pair(testing::corpusPath("ogre/Samples/Media/models/robot.mesh"), "Die")}) {
        const std::string back = convert(convert(mesh, "there.glb"), "back.mesh");
        for (const char* time : {"0.17", "0.5"}) {
            CHECK(relativeGap(judgedCorners({mesh, clip, time}), judgedCorners({back, clip, time})) < 2e-4F);
        }
    }
}

}  // namespace ogrecook
