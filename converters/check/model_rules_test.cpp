#include "converters/check/test_media.h"
#include "formats/image/encode.h"
#include "formats/mesh/mesh_file.h"
#include "formats/ogre_xml/ogre_xml.h"

namespace ogrecook::check {
namespace {

using testing::contains;

Mesh triangleMesh(std::string_view more) {
    Diagnostics ignored;
    const std::string vertex = R"(<vertex><position x="{}" y="1" z="0"/><texcoord u="0" v="0"/></vertex>)";
    const std::string text = fmt::format(
        R"(<mesh><submeshes><submesh material="M" usesharedvertices="false"><faces><face v1="0" v2="1" v3="2"/></faces>)"
        R"(<geometry vertexcount="3"><vertexbuffer positions="true" texture_coords="1">{}{}{}</vertexbuffer></geometry>{})"
        R"(</submesh></submeshes></mesh>)",
        fmt::format(fmt::runtime(vertex), 0), fmt::format(fmt::runtime(vertex), 1),
        fmt::format(fmt::runtime(vertex), 2), more);
    return std::get<Mesh>(readOgreXml(Blob::from(text), "t.mesh.xml", ignored));
}

std::string meshBytes(const Mesh& mesh, MeshVersion version = MeshVersion::V1_100) {
    MemorySink sink;
    writeMesh(mesh, sink, version);
    return std::string(asText(sink.bytes));
}

TEST_CASE("a mesh that is newer than the target names both versions and the command that downgrades") {
    const Diagnostic finding =
        Media().add("a.material", inPass("")).add("t.mesh", meshBytes(triangleMesh(""), MeshVersion::V1_8)).only("1.7");
    CHECK(toString(finding.severity) == "error");
    for (const char* part : {"v1.8", "v1.41", "ogrecook convert", "--ogre 1.7"}) CHECK(contains(finding.message, part));
}

TEST_CASE("meshes are held against their materials, skeletons and bounds") {
    Mesh mesh = triangleMesh("");
    CHECK(Media().add("t.mesh", meshBytes(mesh)).codes() == "0 ref/material");
    CHECK(
        Media().add("t.mesh", meshBytes(mesh)).add("a.material", inUnit("texture rock.png\ntex_coord_set 1")).codes() ==
        "0 mesh/missing-coordinates");
    CHECK(Media()
              .add("t.mesh", meshBytes(mesh))
              .add("a.material", inUnit("texture rock.png\ntex_coord_set 1\nenv_map planar"))
              .codes()
              .empty());

    mesh.skeleton = "absent.skeleton";
    mesh.bounds = MeshBounds{Vec3(0), Vec3(1), 1};
    mesh.subMeshes[0].vertices->weights = {{0, 0, 0.5F}, {1, 0, 0.2F}, {1, 1, 0.2F},
                                           {1, 2, 0.2F}, {1, 3, 0.2F}, {1, 4, 0.2F}};
    CHECK(Media().add("t.mesh", meshBytes(mesh)).add("a.material", inPass("")).codes() ==
          "0 weights/sum, 0 weights/no-bone, 0 weights/too-many, 0 mesh/bounds, 0 ref/skeleton");
}

TEST_CASE("images must decode, and on request be used") {
    const Bytes png = encodePng(Image(8, 8));
    Media media;
    media.add("cut.png", asText(png).substr(0, png.size() / 2))
        .add("spare.png", asText(png))
        .add("a.material", inUnit("texture cut.png"));
    CHECK(media.codes() == "0 file/truncated");
    media.more.unused = true;
    CHECK(media.codes() == "1 unused/definition, 0 file/truncated, 0 unused/file");
}

TEST_CASE("a scene's meshes, materials and particle systems must exist") {
    const std::string scene = R"(<scene><nodes><node><entity meshFile="gone.mesh" material="M"/>
        <particleSystem template="Smoke"/></node></nodes></scene>)";
    CHECK(Media().add("a.scene", scene).add("a.material", inPass("")).codes() == "1 ref/mesh, 2 ref/object");
    CHECK(Media().add("a.scene", scene).add("a.material", inPass("")).add("gone.3ds", "").codes() == "2 ref/object");
}

}  // namespace
}  // namespace ogrecook::check
