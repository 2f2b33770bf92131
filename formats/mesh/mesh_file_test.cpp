#include "formats/mesh/mesh_file.h"

#include "formats/mesh/mesh_chunks.h"
#include "formats/serializer/chunks.h"
#include "testing/robustness.h"
#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using testing::meshBytes;
using testing::sampleMesh;

MeshFile reread(const Blob& bytes) {
    Diagnostics diagnostics;
    return readMesh(bytes, "test.mesh", diagnostics);
}

Diagnostic refusalOf(const Blob& bytes) {
    return testing::thrownBy([&] { reread(bytes); });
}

// One textured triangle as the exporters of 2002 and 2003 wrote it.
Blob arrayMesh(MeshVersion version, ByteOrder order) {
    const bool oldest = version == MeshVersion::V1_00;
    MemorySink sink;
    ChunkWriter out(sink, order, fmt::format("[MeshSerializer_{}]", traitsOf(version).name));
    if (oldest) {
        out.chunk(MeshChunk::Material, [&] {
            out.writeLine("2 - Default");
            out.write(std::array{0.1F, 0.2F, 0.3F, 1.0F, 0.5F, 0.0F, 0.0F, 0.0F, 0.0F, 10.0F});
            out.chunk(MeshChunk::TextureLayer, [&] { out.writeLine("METAL.JPG"); });
        });
    }
    out.chunk(MeshChunk::Mesh, [&] {
        if (!oldest) out.writeBool(false);
        out.chunk(MeshChunk::SubMesh, [&] {
            out.writeLine("2 - Default");
            out.writeBool(false);
            oldest ? out.write<uint16_t>(1) : out.write<uint32_t>(3);
            if (!oldest) out.writeBool(false);
            out.writeArray(std::array<uint16_t, 3>{0, 1, 2});
            out.chunk(MeshChunk::Geometry, [&] {
                oldest ? out.write<uint16_t>(3) : out.write<uint32_t>(3);
                out.write(std::array{Vec3(0), Vec3(1, 0, 0), Vec3(0, 2, 0)});
                out.chunk(MeshChunk::TexCoordArray, [&] {
                    out.write<uint16_t>(2);
                    out.write(std::array{Vec2(0, 0.25F), Vec2(1, 0), Vec2(0, 1)});
                });
            });
        });
    });
    out.flush();
    return Blob::from(std::move(sink.bytes));
}

}  // namespace

TEST_CASE("a mesh survives v1.100 and v1.8 whole, in either byte order") {
    for (const MeshVersion version : {MeshVersion::V1_8, MeshVersion::V1_100}) {
        for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
            const MeshFile file = reread(meshBytes(sampleMesh(), version, order));
            CHECK(file.version == version);
            CHECK(file.order == order);
            CHECK(file.mesh == sampleMesh());
        }
    }
}

TEST_CASE("manual and generated levels mix in v1.100, and aliases are kept") {
    Mesh mesh = sampleMesh();
    mesh.lods[0].manualMesh = "low.mesh";
    for (SubMesh& subMesh : mesh.subMeshes) subMesh.lods[0] = {};
    mesh.edgeLists[1] = {.level = 1, .manual = true};
    mesh.subMeshes[0].textureAliases = {{"Diffuse", "skin.png"}};
    CHECK(reread(meshBytes(mesh)).mesh == mesh);
}

TEST_CASE("v1.30 gets its distances and edge ranges back") {
    Mesh mesh = sampleMesh();
    mesh.poses.clear();
    mesh.animations.clear();
    mesh.lodStrategy = LodStrategy::DistanceSphere;
    CHECK(reread(meshBytes(mesh, MeshVersion::V1_30)).mesh == mesh);
}

TEST_CASE("V is turned downward in v1.00 and v1.10 only") {
    for (const MeshVersion version : {MeshVersion::V1_00, MeshVersion::V1_10, MeshVersion::V1_20}) {
        for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
            const VertexData vertices = reread(arrayMesh(version, order)).mesh.subMeshes.at(0).vertices.value();
            CHECK(vertices.view(*vertices.findElement(Semantic::TexCoord))[0].y ==
                  (version == MeshVersion::V1_20 ? 0.25F : 0.75F));
            CHECK(vertices.view(*vertices.findElement(Semantic::Position))[2].y == 2);
        }
    }
}

TEST_CASE("a material embedded in v1.00 is read") {
    const EmbeddedMaterial material = reread(arrayMesh(MeshVersion::V1_00, ByteOrder::Little)).materials.at(0);
    CHECK(material.name == "2 - Default");
    CHECK(material.ambient == Vec3(0.1F, 0.2F, 0.3F));
    CHECK(material.diffuse == Vec3(1, 0.5F, 0));
    CHECK(material.specular == Vec3(0));
    CHECK(material.shininess == 10);
    CHECK(material.textures == std::vector<std::string>{"METAL.JPG"});
}

TEST_CASE("indices are widened where a value needs it") {
    Mesh mesh;
    mesh.subMeshes.push_back({.vertices = testing::sampleVertices(70000, {{Semantic::Position, ElementType::Float3}}),
                              .indices = {{0, 65536, 69999}}});
    CHECK(reread(meshBytes(mesh)).mesh.subMeshes[0].indices == Indices{{0, 65536, 69999}, true});
}

TEST_CASE("morph keys whose length is one byte short are read, and ours are exact") {
    const Blob sound = meshBytes(sampleMesh());
    Bytes bytes(sound.bytes().begin(), sound.bytes().end());
    constexpr uint8_t kExactLength = kChunkHeaderSize + sizeof(float) + 1 + 5 * 2 * sizeof(Vec3);
    const std::string header{'\x11', '\xD1', static_cast<char>(kExactLength), 0, 0, 0};
    int keys = 0;
    for (size_t at = sound.text().find(header); at != std::string::npos; at = sound.text().find(header, at + 1)) {
        --bytes[at + 2];
        ++keys;
    }
    CHECK(keys == 2);
    CHECK(reread(Blob::from(bytes)).mesh == sampleMesh());
}

TEST_CASE("a red, half-transparent vertex is the same colour as ARGB and as ABGR") {
    const uint32_t argb = 0x80FF0000;
    const uint32_t abgr = 0x800000FF;
    const Vec4 expected{1, 0, 0, static_cast<float>(128 / 255.0)};
    CHECK(decodeElement(ElementType::ColourArgb, reinterpret_cast<const uint8_t*>(&argb)) == expected);
    CHECK(decodeElement(ElementType::ColourAbgr, reinterpret_cast<const uint8_t*>(&abgr)) == expected);
}

TEST_CASE("a bad mesh is refused with the place and the cause") {
    Mesh mesh = sampleMesh();
    mesh.subMeshes[0].indices.values[4] = 9;
    const Blob bytes = meshBytes(mesh);
    const Diagnostic index = refusalOf(bytes);
    CHECK(index.message == "submesh 0 uses vertex 9, and the last is 3");
    CHECK(bytes.data()[index.place.offset.value()] == 9);

    mesh = sampleMesh();
    mesh.sharedVertices->weights[0].vertex = 4;
    CHECK(refusalOf(meshBytes(mesh)).code == "mesh/index-out-of-range");

    std::string text(meshBytes(sampleMesh()).text());
    CHECK(refusalOf(Blob::from(std::string(text).replace(text.find("1.100"), 5, "7.000"))).code ==
          "mesh/unknown-version");
    CHECK(refusalOf(Blob::from(text.insert(text.find('\n'), "\r"))).code == "file/line-ends-changed");
}

TEST_CASE("no cut of a mesh passes in silence, and no damage is fatal") {
    size_t silent = 0;
    const Blob sound = meshBytes(sampleMesh());
    testing::parseDamaged(sound.bytes(), [&](const Blob& bytes) {
        Diagnostics diagnostics;
        const Mesh mesh = readMesh(bytes, "test.mesh", diagnostics).mesh;
        silent += bytes.size() < sound.size() && diagnostics.items().empty() ? 1 : 0;
        reread(meshBytes(mesh));
    });
    CHECK(silent == 0);
    for (const Blob& older :
         {meshBytes(sampleMesh(), MeshVersion::V1_8, ByteOrder::Big), arrayMesh(MeshVersion::V1_00, ByteOrder::Little),
          arrayMesh(MeshVersion::V1_10, ByteOrder::Little)}) {
        CHECK(testing::parseDamaged(older.bytes(), reread).mutationsRefused > 0);
    }
}

}  // namespace ogrecook
