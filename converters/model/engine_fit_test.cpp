#include "converters/model/engine_fit.h"

#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

Diagnostics fitted(Mesh& mesh, std::string_view engine) {
    Diagnostics diagnostics;
    fitMeshToEngine(mesh, parseEngineVersion(engine).value(), ByteOrder::Little, {}, diagnostics);
    return diagnostics;
}

}  // namespace

TEST_CASE("an engine that has everything changes nothing") {
    Mesh mesh = testing::sampleMesh();
    CHECK(fitted(mesh, "1.8").items().empty());
    CHECK(mesh == testing::sampleMesh());
}

TEST_CASE("pixel-count LOD is dropped with a warning for OGRE 1.4, and kept for 1.7") {
    Mesh mesh = testing::sampleMesh();
    mesh.poses.clear();
    mesh.animations.clear();
    mesh.lodStrategy = LodStrategy::PixelCount;
    CHECK(fitted(mesh, "1.7").items().empty());
    CHECK(fitted(mesh, "1.4").count("downgrade/lost") == 1);
    CHECK(mesh.lods.empty());
    CHECK(mesh.subMeshes[0].lods.empty());
    CHECK(mesh.edgeLists.size() == 1);
}

TEST_CASE("packed normals become floats for an engine that lacks them") {
    Mesh mesh;
    const VertexData packed = testing::sampleVertices(3, {{Semantic::Position, ElementType::Float3},
                                                          {Semantic::Normal, ElementType::Int1010102Norm},
                                                          {Semantic::TexCoord, ElementType::Float2}});
    mesh.sharedVertices = packed;
    CHECK(fitted(mesh, "1.12").count("downgrade/retyped") == 1);
    const VertexData& plain = *mesh.sharedVertices;
    CHECK(plain.elements[1].type == ElementType::Float3);
    for (size_t i = 0; i < 3; ++i) CHECK(plain.view(plain.elements[i])[2] == packed.view(packed.elements[i])[2]);
}

TEST_CASE("a gap in bone ids is filled, and the other ids stay") {
    Skeleton skeleton{.bones = {{"root", 0}, {"hand", 3, 0}}};
    Diagnostics diagnostics;
    fitSkeletonToEngine(skeleton, {}, {}, diagnostics);
    CHECK(diagnostics.count("skeleton/id-gap") == 1);
    REQUIRE(skeleton.bones.size() == 4);
    CHECK(skeleton.bones[3] == Bone{"hand", 3, 0});
}

}  // namespace ogrecook
