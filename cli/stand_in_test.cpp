#include <filesystem>

#include "converters/geometry/streams.h"
#include "formats/base/text.h"
#include "testing/sample_models.h"
#include "testing/sample_shapes.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

struct StandInFolder : testing::TempFolder {
    StandInFolder() {
        for (const char* name : {"OgreXMLConverter", "OgreMeshUpgrader"}) {
            std::filesystem::create_symlink(testing::programPath(), *this / name);
        }
        write("globe.mesh", testing::meshBytes(testing::globe(12)).bytes());
    }

    // The first word is the tool.
    testing::ProcessResult call(std::string_view words) const {
        std::vector<std::string> command;
        for (const std::string_view word : splitWords(words)) command.emplace_back(word);
        command[0] = *this / command[0];
        return testing::runProgram(command, path());
    }
    void succeed(std::string_view words) const {
        const testing::ProcessResult result = call(words);
        REQUIRE_MESSAGE(result.status == 0, words, "\n", result.err);
    }
    MeshFile meshFile(std::string_view name) const {
        Diagnostics ignored;
        return readMesh(Blob::from(read(name)), name, ignored);
    }
    Mesh mesh(std::string_view name) const { return meshFile(name).mesh; }
};

}  // namespace

TEST_CASE_FIXTURE(StandInFolder, "blender2ogre's probes find the tools and what they can do") {
    CHECK(testing::contains(call("OgreXMLConverter").out, "OgreXMLConverter"));
    const std::string version = call("OgreXMLConverter -v").out;
    const std::vector<std::string_view> words = splitWords(version);
    REQUIRE(words.size() == 4);
    CHECK(version.starts_with("OgreXMLConverter "));
    CHECK(words[2] == "(14.5.0)");
    const std::string help = call("OgreMeshUpgrader").out;
    for (const char* word : {"OgreMeshUpgrader", "-el", "-optvtxcache", "-pack", "-log"})
        CHECK(testing::contains(help, word));
}

TEST_CASE_FIXTURE(StandInFolder, "blender2ogre's import, export and upgrade calls do what it asks") {
    succeed("OgreXMLConverter -q -byte -log OgreXMLConverter.log globe.mesh");
    write("out/a.mesh.xml", read("globe.mesh.xml"));
    const testing::ProcessResult exported =
        call("OgreXMLConverter -x 4 -o -q -byte -log out/OgreXMLConverter.log out/a.mesh.xml");
    CHECK(exported.status == 0);
    CHECK(exported.out + exported.err == "");
    CHECK(testing::contains(read("out/OgreXMLConverter.log"), "out/a.mesh"));
    CHECK(mesh("out/a.mesh").subMeshes[0].extremes.size() == 4);

    succeed("OgreMeshUpgrader -l 3 -d 300 -p 40 -el -optvtxcache -pack -log out/OgreMeshUpgrader.log out/a.mesh");
    const Mesh upgraded = mesh("out/a.mesh");
    CHECK(upgraded.lods == std::vector<LodLevel>{{300}, {600}, {900}});
    REQUIRE(upgraded.edgeLists.size() == 4);
    CHECK(upgraded.edgeLists[1].triangles.size() == doctest::Approx(0.6 * 528).epsilon(0.01));
    CHECK(upgraded.edgeLists[2].triangles.size() == doctest::Approx(0.2 * 528).epsilon(0.02));
    CHECK(upgraded.subMeshes[0].vertices->findElement(Semantic::Normal)->type == ElementType::Int1010102Norm);
    CHECK(has("out/OgreMeshUpgrader.log"));
}

TEST_CASE_FIXTURE(StandInFolder,
                  "the converter drops repeated keys unless told not to, and names files as OGRE's does") {
    Skeleton skeleton = testing::animatedSkeleton(2, 1, 9);
    std::vector<BoneKey>& keys = skeleton.animations[0].tracks[0].keys;
    for (BoneKey& key : keys) key = {.time = key.time, .translation = {1, 0, 0}};
    write("a.skeleton", testing::skeletonBytes(skeleton).bytes());
    succeed("OgreXMLConverter a.skeleton b.xml");
    succeed("OgreXMLConverter b.xml");
    succeed("OgreXMLConverter -o b.xml all.bin");
    CHECK(read("all.bin").size() == read("a.skeleton").size());
    CHECK(read("b.skeleton").size() < read("a.skeleton").size());
    CHECK(!has("OgreXMLConverter.log"));
}

TEST_CASE_FIXTURE(StandInFolder, "the converter joins texture coordinate sets, and orders colours and bytes") {
    const VertexStreams streams{.positions = {{0, 0, 0}}, .colours = {{1, 0, 0, 1}}, .texCoords = {{{1, 2}}, {{3, 4}}}};
    write("a.mesh", testing::meshBytes({.subMeshes = {{"Dot", Operation::PointList, toVertexData(streams)}}}).bytes());
    succeed("OgreXMLConverter a.mesh");
    succeed("OgreXMLConverter -merge 0 -d3d a.mesh.xml");
    succeed("OgreXMLConverter -E big a.mesh.xml big.mesh");
    const MeshFile file = meshFile("a.mesh");
    const VertexData& vertices = *file.mesh.subMeshes[0].vertices;
    CHECK(meshFile("big.mesh").order == ByteOrder::Big);
    CHECK(readStream<Vec4>(vertices, Semantic::TexCoord) == std::vector<Vec4>{{1, 2, 3, 4}});
    CHECK(vertices.findElement(Semantic::Diffuse)->type == ElementType::ColourArgb);
    CHECK(toStreams(vertices).colours == streams.colours);
}

TEST_CASE_FIXTURE(StandInFolder, "the upgrader takes the flags of 1.12 too") {
    succeed("OgreMeshUpgrader -t -td uvw -tm -tr -r -b -srcgl -gl -V 1.4 -l 2 -f 50 globe.mesh old.mesh");
    const MeshFile old = meshFile("old.mesh");
    CHECK(old.version == MeshVersion::V1_40);
    CHECK(old.mesh.lods == std::vector<LodLevel>{{500}, {1000}});
    CHECK(old.mesh.subMeshes[0].vertices->findElement(Semantic::TexCoord, 1)->type == ElementType::Float3);
    succeed("OgreMeshUpgrader -autogen -t globe.mesh");
    CHECK(mesh("globe.mesh").lods.size() == 4);
    CHECK(mesh("globe.mesh").subMeshes[0].vertices->findElement(Semantic::Tangent)->type == ElementType::Float4);
}

TEST_CASE_FIXTURE(StandInFolder, "the upgrader strips nothing unasked, and a failure leaves its input whole") {
    succeed("OgreMeshUpgrader -el globe.mesh");
    const std::string whole = read("globe.mesh");
    succeed("OgreMeshUpgrader globe.mesh");
    CHECK(read("globe.mesh") == whole);
    for (const char* words : {"-l many", "-V 2.0", "-nonsense", "-i", "-log globe.mesh"}) {
        CHECK_MESSAGE(call(fmt::format("OgreMeshUpgrader {} globe.mesh", words)).status == 2, words);
    }
    succeed("OgreMeshUpgrader -e globe.mesh");
    CHECK(mesh("globe.mesh").edgeLists.empty());

    write("cut.mesh", whole.substr(0, 1000));
    CHECK(call("OgreMeshUpgrader -log cut.log cut.mesh").status == 1);
    CHECK(read("cut.mesh").size() == 1000);
    CHECK(testing::contains(read("cut.log"), "file/truncated"));
}

}  // namespace ogrecook
