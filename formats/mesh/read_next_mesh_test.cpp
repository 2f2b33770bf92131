#include <glm/glm.hpp>

#include "formats/mesh/mesh_file.h"
#include "formats/serializer/chunks.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

// Positions as halves, a QTangent, two weights and their indices.
void writeNextTriangle(ChunkWriter& out, float height, bool skinned) {
    constexpr uint16_t kHalfOne = 0x3C00;
    constexpr uint16_t kHalfOfRootTwo = 23170;
    out.chunk(0x4330, [&] {
        out.write(uint32_t{3});
        out.write(uint8_t{1});
        out.chunk(0x4331, [&] { out.writeArray(skinned ? Bytes{4, 36, 1, 32, 4, 1, 2, 9, 3} : Bytes{1, 36, 1}); });
        out.chunk(0x4332, [&] {
            out.writeArray(skinned ? Bytes{0, 28} : Bytes{0, 8});
            for (int vertex = 0; vertex < 3; ++vertex) {
                std::vector<uint16_t> position{0, 0, 0, kHalfOne};
                position[vertex] = height == 1 ? kHalfOne : 0x4000;
                out.writeArray(position);
                if (!skinned) continue;
                // A quarter turn about Z, negated for a mirrored texture.
                out.writeArray(std::vector<int16_t>{0, 0, -kHalfOfRootTwo, -kHalfOfRootTwo});
                out.write(vertex == 0 ? Vec2(0.75F, 0.25F) : Vec2(1, 0));
                out.writeArray(Bytes{1, 0, 0, 0});
            }
        });
    });
}

// Three levels: the second uses the first's vertices, and the third has its own. Then all again for shadows.
Blob nextMeshBytes(std::string_view revision) {
    MemorySink sink;
    ChunkWriter out(sink, ByteOrder::Little, fmt::format("[MeshSerializer_v2.1{}]", revision));
    const auto writeLevel = [&](int level, bool shadow) {
        out.write(uint32_t{3});
        out.writeBool(false);
        out.writeArray(level == 1 ? std::vector<uint16_t>{2, 1, 0} : std::vector<uint16_t>{0, 1, 2});
        if (level == 1) return out.chunk(0x4340, [&] { out.write(uint8_t{0}); });
        writeNextTriangle(out, level == 0 ? 1 : 2, !shadow);
    };
    out.chunk(0x3000, [&] {
        if (revision.empty()) out.writeBool(true);
        out.writeLine("distance_sphere");
        if (!revision.empty()) out.write(uint8_t{2});
        out.chunk(0x4000, [&] {
            out.writeLine("Skin");
            if (revision == " R2") out.writeArray(Bytes{2, 5, 0, 9, 0});
            out.write(uint8_t{3});
            for (int i = 0; i < (revision.empty() ? 3 : 6); ++i) out.chunk(0x4300, [&] { writeLevel(i % 3, i >= 3); });
        });
        out.chunk(0x8000, [&] {
            out.writeLine("distance_sphere");
            out.write(uint16_t{3});
            out.write(Vec3(0, 100, 400));
        });
        out.chunk(0x9000, [&] { out.write(MeshBounds{Vec3(1), Vec3(3), 7}); });
        out.chunk(0x3200, [&] { out.write(Vec4(0)); });
    });
    out.flush();
    return Blob::from(std::move(sink.bytes));
}

}  // namespace

TEST_CASE("each revision of v2.1 is read in the terms of the 1.x line") {
    for (const std::string_view revision : {"", " R1", " R2"}) {
        CAPTURE(revision);
        Diagnostics diagnostics;
        const Mesh mesh = readMesh(nextMeshBytes(revision), "a.mesh", diagnostics).mesh;
        CHECK(diagnostics.items().empty());
        CHECK(mesh.lods == std::vector<LodLevel>{{10}, {20}});
        CHECK(mesh.bounds == MeshBounds{Vec3(-2), Vec3(4), 7});
        CHECK(mesh.subMeshes.at(0).lods == std::vector<Indices>{{{2, 1, 0}}, {{3, 4, 5}}});

        const VertexData& vertices = *mesh.subMeshes[0].vertices;
        const auto valueAt = [&](Semantic semantic, size_t vertex) {
            return vertices.view(*vertices.findElement(semantic))[vertex];
        };
        CHECK(vertices.elements.size() == 3);
        CHECK(vertices.buffers[0].stride == 2 * sizeof(Vec3));
        CHECK(valueAt(Semantic::Position, 1) == Vec4(0, 1, 0, 1));
        CHECK(valueAt(Semantic::Position, 5) == Vec4(0, 0, 2, 1));
        CHECK(glm::distance(valueAt(Semantic::Normal, 0), Vec4(0, 1, 0, 1)) < 1e-6F);
        CHECK(glm::distance(valueAt(Semantic::Tangent, 0), Vec4(-1, 0, 0, -1)) < 1e-6F);
        REQUIRE(vertices.weights.size() == 8);
        CHECK(vertices.weights[0] == BoneWeight{0, static_cast<uint16_t>(revision == " R2" ? 9 : 1), 0.75F});
    }
}

TEST_CASE("a LEGACYV1 mesh has its halves widened and its shadow copies left out") {
    MemorySink sink;
    ChunkWriter out(sink, ByteOrder::Little, "[MeshSerializer_v2.1 R0 LEGACYV1]");
    const auto writePoint = [&](uint16_t half) {
        out.write(uint32_t{1});
        out.chunk(0x5100, [&] { out.chunk(0x5110, [&] { out.writeArray(std::vector<uint16_t>{0, 36, 1, 0, 0}); }); });
        out.chunk(0x5200, [&] {
            out.writeArray(std::vector<uint16_t>{0, 8});
            out.chunk(0x5210, [&] { out.writeArray(std::vector<uint16_t>(4, half)); });
        });
    };
    out.chunk(0x3000, [&] {
        out.write(uint8_t{2});
        out.chunk(0x4000, [&] {
            out.writeLine("Dot");
            out.writeBool(false);
            out.writeArray(Bytes{1, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0});  // one index, then two
            out.chunk(0x5000, [&] { writePoint(0x4000); });
            out.chunk(0x5000, [&] { writePoint(0); });
        });
    });
    out.flush();
    Diagnostics diagnostics;
    const SubMesh subMesh = readMesh(Blob::from(sink.bytes), "a.mesh", diagnostics).mesh.subMeshes.at(0);
    CHECK(subMesh.indices.values.size() == 1);
    CHECK(subMesh.vertices->elements.at(0).type == ElementType::Float3);
    CHECK(subMesh.vertices->view(subMesh.vertices->elements[0])[0] == Vec4(2, 2, 2, 1));
}

TEST_CASE("a later revision of v2.1 is refused, and a damaged file never crashes") {
    Diagnostics diagnostics;
    CHECK(testing::thrownBy([&] { readMesh(nextMeshBytes(" R3"), "a.mesh", diagnostics); }).code ==
          "mesh/unknown-version");
    const testing::DamageOutcome outcome = testing::parseDamaged(
        nextMeshBytes(" R2").bytes(), [&](const Blob& bytes) { readMesh(bytes, "a.mesh", diagnostics); });
    CHECK(outcome.truncationsAccepted == 1);  // before the hash, which says nothing of the mesh
}

}  // namespace ogrecook
