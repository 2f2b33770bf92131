#include <cmath>
#include <filesystem>

#include "formats/base/paths.h"
#include "formats/base/value.h"
#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

// A folder that holds a.mesh and a.skeleton.
struct ConvertFolder : testing::TempFolder {
    ConvertFolder() {
        write("a.mesh", testing::meshBytes(testing::sampleMesh()).bytes());
        write("a.skeleton", testing::skeletonBytes(testing::sampleSkeleton()).bytes());
    }

    testing::ProcessResult convert(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), "convert");
        return testing::runOgrecook(arguments, path());
    }

    Value facts(const std::string& file) const {
        return parseJson(testing::runOgrecook({"info", file, "--format", "json"}, path()).out, file);
    }

    size_t entryCount() const { return std::distance(std::filesystem::recursive_directory_iterator(path()), {}); }
};

}  // namespace

TEST_CASE_FIXTURE(ConvertFolder, "convert writes beside the input and replaces nothing unasked") {
    const testing::ProcessResult first = convert({"a.mesh"});
    CHECK(first.out == "a.mesh -> a.mesh.xml\n");
    CHECK(testing::contains(first.err, "edge lists are left out"));
    const std::string original = read("a.mesh");
    const testing::ProcessResult back = convert({"a.mesh.xml"});
    CHECK(back.status == 1);
    CHECK(testing::contains(back.err, "--force"));
    CHECK(read("a.mesh") == original);
    CHECK(convert({"a.mesh.xml", "--force"}).status == 0);
    CHECK(!facts("a.mesh")["edge_lists"].flag());
}

TEST_CASE_FIXTURE(ConvertFolder, "names of a material and a skeleton that are not on disk survive") {
    REQUIRE(convert({"a.mesh", "-o", "b.xml"}).status == 0);
    REQUIRE(convert({"b.xml", "-o", "c.mesh", "--ogre", "1.0", "--endian", "big"}).status == 0);
    const Value mesh = facts("c.mesh");
    CHECK(mesh["version"].text() == "v1.30");
    CHECK(mesh["encoding"].text() == "big-endian");
    CHECK(mesh["skeleton"].text() == "sample.skeleton");
    CHECK(mesh["submeshes"].items().at(1)["material"].text() == "A <b> & \"c\"");
}

TEST_CASE_FIXTURE(ConvertFolder, "a skinned mesh for OGRE 1.6, under a path with spaces and Chinese characters") {
    REQUIRE(convert({"a.mesh", "a.skeleton", "--ogre", "1.6", "-o", "old 模型/"}).status == 0);
    CHECK(testing::contains(read("old 模型/a.mesh"), "[MeshSerializer_v1.40]"));
    CHECK(testing::contains(read("old 模型/a.skeleton"), "[Serializer_v1.10]"));
}

TEST_CASE_FIXTURE(ConvertFolder, "a v1.41 mesh upgraded twice keeps all it had, and then changes no byte") {
    REQUIRE(convert({"a.mesh", "--ogre", "1.7", "-o", "old.mesh"}).status == 0);
    REQUIRE(convert({"old.mesh", "-o", "new.mesh"}).status == 0);
    const std::string once = read("new.mesh");
    REQUIRE(convert({"new.mesh", "-o", "new.mesh"}).status == 0);
    CHECK(read("new.mesh") == once);
    REQUIRE(convert({"new.mesh", "--ogre", "1.7", "-o", "again.mesh"}).status == 0);
    CHECK(read("again.mesh") == read("old.mesh"));
}

TEST_CASE_FIXTURE(ConvertFolder, "an empty material name gets one warning that names the submesh") {
    Mesh mesh = testing::sampleMesh();
    mesh.subMeshes[1].material.clear();
    write("a.mesh", testing::meshBytes(mesh).bytes());
    const Value result = parseJson(convert({"a.mesh", "-o", "b.mesh", "--format", "json"}).out, "");
    REQUIRE(result["diagnostics"].items().size() == 1);
    CHECK(result["diagnostics"].items()[0]["message"].text() == "submesh 1 ('tail') names no material");
    CHECK(has("b.mesh"));
}

TEST_CASE_FIXTURE(ConvertFolder, "one bad file in a folder does not stop the others") {
    write("in/deep/good.mesh", read("a.mesh"));
    write("in/cut.mesh", read("a.mesh").substr(0, 300));
    write("in/notes.txt", "not a model");
    write("in/layout.xml", "<gui/>");
    const testing::ProcessResult result = convert({"in", "-o", "out"});
    CHECK(result.status == 1);
    CHECK(testing::contains(result.err, "in/cut.mesh: byte "));
    CHECK(testing::contains(result.out, "1 converted, 1 failed"));
    CHECK(listFiles(*this / "out") == std::vector<std::string>{"deep/good.mesh.xml"});
}

TEST_CASE_FIXTURE(ConvertFolder, "no input of a batch is another's output") {
    write("other/a.mesh", read("a.mesh"));
    CHECK(testing::contains(convert({"a.mesh", "other/a.mesh", "-o", "out/"}).err, "[output/clash]"));
    REQUIRE(convert({"a.mesh"}).status == 0);
    const std::string before = read("a.mesh");
    CHECK(convert({"a.mesh", "a.mesh.xml", "--force"}).status == 1);
    CHECK(read("a.mesh") == before);
}

TEST_CASE_FIXTURE(ConvertFolder, "a position that is not a number is refused at its byte") {
    std::string bytes = read("a.mesh");
    const size_t at = bytes.find(testing::sampleMesh().sharedVertices->buffers[0].data.text());
    storeUnaligned(reinterpret_cast<uint8_t*>(&bytes[at]), NAN);
    write("a.mesh", bytes);
    const testing::ProcessResult result = convert({"a.mesh", "-o", "a.mesh"});
    CHECK(result.status == 1);
    CHECK(testing::contains(result.err, fmt::format("a.mesh: byte {}: error: the position of vertex 0", at)));
    CHECK(read("a.mesh") == bytes);
}

TEST_CASE_FIXTURE(ConvertFolder, "numbers that overflow on the way are refused, not written") {
    write("wide.mesh", testing::meshBytes(testing::skinnedSheet(2)).bytes());
    CHECK(testing::contains(convert({"wide.mesh", "--scale", "1e37", "-o", "b.mesh"}).err, "[model/overflow]"));
    CHECK(!has("b.mesh"));
}

TEST_CASE_FIXTURE(ConvertFolder, "the thread count changes no byte") {
    write("large.mesh", testing::meshBytes(testing::skinnedSheet(100)).bytes());
    for (const std::string threads : {"1", "5"}) {
        REQUIRE(convert({"large.mesh", "-o", threads + ".xml", "-j", threads}).status == 0);
        REQUIRE(convert({threads + ".xml", "-j", threads}).status == 0);
        CHECK(read(threads + ".mesh") == read("large.mesh"));
    }
    CHECK(read("1.xml") == read("5.xml"));
}

TEST_CASE_FIXTURE(ConvertFolder, "bad usage exits with 2, and a missing input with 1") {
    CHECK(convert({}).status == 2);
    CHECK(convert({"a.mesh", "--ogre", "2.3"}).status == 2);
    CHECK(convert({"a.mesh", "--ogre", "0.9"}).status == 2);
    CHECK(convert({"a.mesh", "-o", "a.png"}).status == 2);
    CHECK(convert({"a.mesh", "a.skeleton", "-o", "one.xml"}).status == 2);
    CHECK(testing::contains(convert({"a.mesh", "--froce"}).err, "did you mean '--force'?"));
    CHECK(convert({"missing.mesh"}).status == 1);
    CHECK(entryCount() == 2);
}

}  // namespace ogrecook
