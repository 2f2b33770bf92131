// Has real OGRE read what convert writes, and convert read what OGRE writes.

#include <algorithm>
#include <cmath>

#include "formats/base/os.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

// Whether two texts have the same words, those that are numbers to within a tolerance.
bool sameWords(std::string_view a, std::string_view b, double tolerance) {
    const std::vector<std::string_view> left = splitWords(a);
    const std::vector<std::string_view> right = splitWords(b);
    return std::equal(
        left.begin(), left.end(), right.begin(), right.end(), [&](std::string_view x, std::string_view y) {
            return x == y ||
                   std::abs(parseNumber<double>(x).value_or(NAN) - parseNumber<double>(y).value_or(NAN)) <= tolerance;
        });
}

struct PeerFolder : testing::TempFolder {
    void run(const std::vector<std::string>& command) const {
        const testing::ProcessResult result = testing::runProgram(command, path());
        REQUIRE_MESSAGE(result.status == 0, join(command, " "), "\n", result.out, result.err);
    }

    void convert(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {testing::programPath(), "convert"});
        run(arguments);
    }

    // The file as OGRE sees it.
    std::string ogreXmlOf(const std::string& file) const {
        run({"OgreXMLConverter", "-q", file, file + ".ogre.xml"});
        return read(file + ".ogre.xml");
    }
};

// What of the sample every version can hold.
Mesh timelessMesh() {
    Mesh mesh = testing::sampleMesh();
    mesh.poses[0].hasNormals = false;
    mesh.animations[0].base.reset();
    for (MorphKey& key : mesh.animations[1].tracks[0].morphKeys) key.normals.clear();
    return mesh;
}

std::string withoutLodStrategy(std::string xml) {
    const size_t start = xml.find("strategy=");
    return xml.erase(start, xml.find(' ', start) - start);
}

// Empty where OGRE cannot read the file.
std::string judgesDigest(const std::string& file) {
    const testing::ProcessResult result =
        testing::runProgram({testing::corpusPath("../judge/ogre-judge"), extensionOf(file).substr(1), file});
    return result.status == 0 ? result.out : "";
}

// What is wrong with the conversions of one binary file, directly and through XML.
std::string corpusProblem(const std::string& file) {
    const testing::TempFolder folder;
    const std::string type = extensionOf(file);
    for (const auto& [from, to] : {std::pair{file, "direct" + type}, {file, "text.xml"}, {"text.xml", "back" + type}}) {
        const testing::ProcessResult result = testing::runOgrecook({"convert", from, "-o", to}, folder.path());
        if (result.status != 0) return result.err;
    }
    const std::string direct = judgesDigest(folder / ("direct" + type));
    const std::string original = judgesDigest(file);
    if (direct.empty()) return "OGRE cannot read the output";
    if (!original.empty() && direct != original) return "the digest changed";
    return sameWords(judgesDigest(folder / ("back" + type)), direct, type == ".mesh" ? 0 : 2e-6)
               ? ""
               : "XML changed the digest";
}

}  // namespace

TEST_CASE_FIXTURE(PeerFolder, "OGRE reads the same mesh from each version and byte order that we write") {
    write("a.mesh", testing::meshBytes(timelessMesh()).bytes());
    const std::string expected = ogreXmlOf("a.mesh");
    for (const char* part :
         {"triangle_strip", "value=\"250.5\"", "<poseoffset", "type=\"morph\"", "<submesh_extremes", "name=\"tail\""}) {
        CHECK_MESSAGE(testing::contains(expected, part), part);
    }
    for (const std::string engine : {"1.2", "1.4", "1.7", "1.8", "1.12"}) {
        for (const std::string order : {"little", "big"}) {
            convert({"a.mesh", "--ogre", engine, "--endian", order, "-o", "b.mesh"});
            CHECK_MESSAGE(withoutLodStrategy(ogreXmlOf("b.mesh")) == withoutLodStrategy(expected), engine, " ", order);
        }
    }
}

TEST_CASE_FIXTURE(PeerFolder, "we read the same mesh from each version and byte order that OGRE writes") {
    Mesh mesh = timelessMesh();
    mesh.edgeLists.clear();
    mesh.lods = {{100, "near.mesh"}, {300, "far.mesh"}};
    write("a.mesh", testing::meshBytes(mesh).bytes());
    for (const std::string version : {"1.0", "1.4", "1.7", "1.8", "1.10"}) {
        for (const std::string order : {"little", "big"}) {
            run({"OgreMeshUpgrader", "-e", "-r", "-V", version, "-E", order, "a.mesh", "theirs.mesh"});
            convert({"theirs.mesh", "--ogre", "1.12", "-o", "ours.mesh"});
            CHECK_MESSAGE(ogreXmlOf("ours.mesh") == ogreXmlOf("theirs.mesh"), version, " ", order);
        }
    }
}

TEST_CASE_FIXTURE(PeerFolder, "OGRE's converter takes our XML, further attributes and all") {
    Mesh mesh = testing::sampleMesh();
    mesh.subMeshes[1].vertices->elements[3].index = 2;
    mesh.poses.erase(mesh.poses.begin() + 1);  // the peer gives every pose normals
    mesh.animations[0].tracks[0].poseKeys.pop_back();
    write("a.mesh", testing::meshBytes(mesh).bytes());
    convert({"a.mesh", "-o", "ours.mesh.xml"});
    CHECK(testing::contains(read("ours.mesh.xml"), "layout="));
    run({"OgreXMLConverter", "-q", "-gl", "ours.mesh.xml", "theirs.mesh"});
    CHECK(ogreXmlOf("theirs.mesh") == ogreXmlOf("a.mesh"));
}

TEST_CASE_FIXTURE(PeerFolder, "skeletons pass both ways between us and OGRE") {
    write("a.skeleton", testing::skeletonBytes(testing::sampleSkeleton()).bytes());
    const auto numbersApart = [](std::string xml) {
        std::replace(xml.begin(), xml.end(), '"', ' ');
        return xml;
    };
    const std::string expected = ogreXmlOf("a.skeleton");
    for (const char* part : {"cumulative", "<baseinfo", "<animationlink ", "<scale"})
        CHECK_MESSAGE(testing::contains(expected, part), part);
    convert({"a.skeleton", "--endian", "big", "-o", "big.skeleton"});
    CHECK(ogreXmlOf("big.skeleton") == expected);
    convert({"a.skeleton", "--ogre", "1.6", "-o", "old.skeleton"});
    CHECK(testing::contains(ogreXmlOf("old.skeleton"), "<animationlink "));

    convert({"a.skeleton", "-o", "ours.skeleton.xml"});
    run({"OgreXMLConverter", "-q", "-o", "-E", "big", "ours.skeleton.xml", "theirs.skeleton"});
    convert({"theirs.skeleton", "-o", "back.skeleton"});
    CHECK(sameWords(numbersApart(ogreXmlOf("back.skeleton")), numbersApart(expected),
                    2e-5));  // the peer prints six digits
}

TEST_CASE("OGRE 14 finds the same content in each binary file of the corpus after conversion") {
    SKIP_WITHOUT_CORPUS();
    SKIP_UNLESS(isFile(testing::corpusPath("../judge/ogre-judge")), "no judge lies beside the corpus");
    std::vector<std::string> files = testing::corpusFiles({".mesh", ".skeleton"});
    std::erase_if(files, [](const std::string& file) {
        return testing::contains(os::readFile(file).text().substr(0, 32), "v2.1");
    });
    REQUIRE(!files.empty());
    std::vector<std::string> problems(files.size());
    parallelFor(files.size(), [&](size_t i) { problems[i] = corpusProblem(files[i]); });
    for (size_t i = 0; i < files.size(); ++i) CHECK_MESSAGE(problems[i].empty(), files[i], ": ", problems[i]);
}

TEST_CASE("each XML file of the corpus converts to what OGRE's converter makes of it") {
    SKIP_WITHOUT_CORPUS();
    SKIP_UNLESS(isFile(testing::corpusPath("../judge/ogre-judge")), "no judge lies beside the corpus");
    size_t compared = 0;
    for (const std::string& file : testing::corpusFiles({".mesh.xml", ".skeleton.xml"})) {
        const PeerFolder folder;
        const std::string type = extensionOf(withoutExtension(file));
        folder.convert({file, "-o", "ours" + type});
        const std::string ours = judgesDigest(folder / ("ours" + type));
        CHECK_MESSAGE(!ours.empty(), file);
        testing::runProgram({"OgreXMLConverter", "-q", "-o", file, "theirs" + type}, folder.path());
        if (!folder.has("theirs" + type)) continue;  // it crashes on some
        CHECK_MESSAGE(sameWords(ours, judgesDigest(folder / ("theirs" + type)), type == ".mesh" ? 0 : 2e-6), file);
        ++compared;
    }
    CHECK(compared > 0);
}

}  // namespace ogrecook
