#include "formats/ogre_xml/ogre_xml.h"

#include <cmath>
#include <random>

#include "testing/robustness.h"
#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using testing::sampleMesh;

std::string xmlOf(const Mesh& mesh) {
    MemorySink sink;
    writeMeshXml(mesh, sink);
    return std::string(asText(sink.bytes));
}

std::string xmlOf(const Skeleton& skeleton) {
    MemorySink sink;
    writeSkeletonXml(skeleton, sink);
    return std::string(asText(sink.bytes));
}

std::variant<Mesh, Skeleton> parsed(const Blob& text) {
    Diagnostics diagnostics;
    return readOgreXml(text, "test.xml", diagnostics);
}

Mesh meshFrom(const std::string& text) { return std::get<Mesh>(parsed(Blob::from(text))); }

Mesh meshOf(VertexData vertices) {
    Mesh mesh;
    mesh.subMeshes.push_back({.material = "m", .vertices = std::move(vertices)});
    return mesh;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

constexpr std::string_view kTriangleXml = R"(<mesh>
<submeshes><submesh material="m" usesharedvertices="False">
<faces count="1"><face v3="2" v2="1" v1="0"/></faces>
<geometry vertexcount="3"><vertexbuffer positions="true">
<vertex><position x="0" y="0" z="0"/></vertex>
<vertex><position x=" 1.0" y="0" z="0"/></vertex>
<vertex><position x="0" y="7" z="0"/></vertex>
</vertexbuffer></geometry></submesh></submeshes></mesh>)";

}  // namespace

TEST_CASE("a mesh survives XML but for its edge lists") {
    Mesh mesh = sampleMesh();
    mesh.edgeLists.clear();
    mesh.subMeshes[0].textureAliases = {{"Diffuse", "skin.png"}};
    mesh.subMeshes[0].material = "Latin-1 caf\xE9\t";
    mesh.lods.push_back({400, "far.mesh"});
    for (SubMesh& subMesh : mesh.subMeshes) subMesh.lods.emplace_back();
    CHECK(meshFrom(xmlOf(mesh)) == mesh);
}

TEST_CASE("any bits of any element type survive XML") {
    std::mt19937 random(1);
    for (auto type = ElementType::Float1; isKnown(type); type = static_cast<ElementType>(static_cast<int>(type) + 1)) {
        VertexData vertices = testing::sampleVertices(300, {{Semantic::Position, ElementType::Float3},
                                                            {Semantic::TexCoord, type},
                                                            {Semantic::Diffuse, type},
                                                            {Semantic::Normal, type},
                                                            {Semantic::Diffuse, type},
                                                            {Semantic::BlendWeights, type}});
        Bytes noise(vertices.buffers[0].data.size());
        for (uint8_t& byte : noise) byte = static_cast<uint8_t>(random());
        vertices.buffers[0].data = Blob::from(noise);
        CHECK_MESSAGE(meshFrom(xmlOf(meshOf(vertices))).subMeshes[0].vertices == vertices, formatOf(type).name);
    }
}

TEST_CASE("every colour level is written so that rounding down gives it back") {
    VertexData vertices = testing::sampleVertices(
        256, {{Semantic::Position, ElementType::Float3}, {Semantic::Diffuse, ElementType::ColourAbgr}});
    Bytes levels(256 * 16);
    for (size_t i = 0; i < levels.size(); ++i) levels[i] = i % 16 < 12 ? 0 : static_cast<uint8_t>(i / 16);
    vertices.buffers[0].data = Blob::from(levels);
    const std::string text = xmlOf(meshOf(vertices));
    CHECK(!testing::contains(text, "bits="));
    CHECK(meshFrom(text).subMeshes[0].vertices == vertices);
}

TEST_CASE("coordinate sets 0 and 2 keep their numbers") {
    VertexData vertices = testing::sampleVertices(3, {{Semantic::Position, ElementType::Float3},
                                                      {Semantic::TexCoord, ElementType::Float2},
                                                      {Semantic::TexCoord, ElementType::Float2}});
    vertices.elements[2].index = 2;
    CHECK(meshFrom(xmlOf(meshOf(vertices))).subMeshes[0].vertices == vertices);
}

TEST_CASE("every operation keeps its indices, whole faces or not") {
    for (const int code : {1, 2, 3, 4, 5, 6, 9, 38, 66, 67, 68, 69}) {
        for (const std::vector<uint32_t>& indices : {std::vector<uint32_t>{}, {1}, {3, 1, 2}, {0, 1, 2, 3, 2, 1, 0}}) {
            Mesh mesh = meshOf(testing::sampleVertices(4, {{Semantic::Position, ElementType::Float3}}));
            mesh.subMeshes[0].operation = static_cast<Operation>(code);
            mesh.subMeshes[0].indices.values = indices;
            CHECK_MESSAGE(meshFrom(xmlOf(mesh)).subMeshes == mesh.subMeshes, code);
        }
    }
}

TEST_CASE("stated bounds give way once the vertices are edited") {
    Mesh mesh = meshFrom(std::string(kTriangleXml));
    CHECK(mesh.bounds == MeshBounds{Vec3(0), {1, 7, 0}, 7});
    mesh.bounds->maximum = Vec3(8);
    CHECK(meshFrom(xmlOf(mesh)).bounds == mesh.bounds);
    CHECK(meshFrom(replaced(xmlOf(mesh), "y=\"7\"", "y=\"70\"")).bounds->maximum.y == 70);
}

TEST_CASE("mistakes in XML are refused with their line") {
    struct Mistake {
        std::string_view from, to, code;
        uint32_t line;
    };
    for (const Mistake& mistake : std::initializer_list<Mistake>{
             {"y=\"7\"", "y=\"abc\"", "xml/bad-value", 7},
             {"y=\"7\"", "y=\"1,5\"", "xml/bad-value", 7},
             {"y=\"7\"", "y=\"nan\"", "xml/bad-value", 7},
             {"y=\"7\"", "", "xml/missing-attribute", 7},
             {"v3=\"2\"", "v3=\"3\"", "mesh/index-out-of-range", 3},
             {"v3=\"2\"", "v3=\"-1\"", "xml/bad-value", 3},
             {"<position x=\" 1", "<postion x=\" 1", "xml/unknown-element", 6},
             {"<faces", "<faces/><faces", "xml/repeated-element", 3},
             {"positions=\"true\"", "positions=\"true\" normals=\"true\"", "xml/missing-element", 5},
             {"</vertexbuffer>", "", "xml/syntax", 4}}) {
        const Diagnostic thrown =
            testing::thrownBy([&] { meshFrom(replaced(std::string(kTriangleXml), mistake.from, mistake.to)); });
        CHECK_MESSAGE(thrown.code == mistake.code, mistake.to);
        CHECK_MESSAGE(thrown.place.line == mistake.line, mistake.to);
    }
}

TEST_CASE("a skeleton survives XML, its rotations to a millionth") {
    Skeleton skeleton = testing::sampleSkeleton();
    std::vector<BoneKey>& keys = skeleton.animations[0].tracks[0].keys;
    for (const Quat& hard : {Quat(1, 1e-5F, 0, 0), Quat(-1, 0, 0, 0), Quat(-0.99999994F, 0, 3e-4F, 0),
                             Quat(0.5F, 0.5F, 0, 0), Quat(0, 0, 0, 0)}) {
        keys.push_back({keys.back().time + 1, hard});
    }
    Skeleton back = std::get<Skeleton>(parsed(Blob::from(xmlOf(skeleton))));
    const auto adoptIfNear = [](Quat& actual, const Quat& expected) {
        for (int i = 0; i < 4; ++i) CHECK(std::abs(actual[i] - expected[i]) <= 1e-6F);
        actual = expected;
    };
    for (size_t bone = 0; bone < skeleton.bones.size(); ++bone) {
        adoptIfNear(back.bones.at(bone).orientation, skeleton.bones[bone].orientation);
        for (size_t clip = 0; clip < skeleton.animations.size(); ++clip) {
            const std::vector<BoneKey>& expected = skeleton.animations[clip].tracks[bone].keys;
            std::vector<BoneKey>& actual = back.animations.at(clip).tracks.at(bone).keys;
            for (size_t key = 0; key < expected.size(); ++key)
                adoptIfNear(actual.at(key).rotation, expected[key].rotation);
        }
    }
    CHECK(back == skeleton);
}

TEST_CASE("a cycle or a misspelt bone in XML is named") {
    const std::string text = xmlOf(testing::sampleSkeleton());
    const auto refusal = [&](std::string_view from, std::string_view to) {
        return testing::thrownBy([&] { parsed(Blob::from(replaced(text, from, to))); });
    };
    CHECK(refusal("</bonehierarchy>", "<boneparent bone='Bone 0' parent='Bone 2'/></bonehierarchy>").code ==
          "skeleton/cycle");
    CHECK(refusal("track bone=\"Bone 1\"", "track bone=\"bone 1\"").hint == "did you mean 'Bone 1'?");
}

TEST_CASE("every cut of an XML file is refused, and no damage is fatal") {
    for (std::string text : {xmlOf(sampleMesh()), xmlOf(testing::sampleSkeleton())}) {
        text.pop_back();
        CHECK(testing::parseDamaged(asBytes(text), parsed).truncationsAccepted == 0);
    }
}

}  // namespace ogrecook
