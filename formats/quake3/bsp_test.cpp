#include <cmath>

#include "formats/base/job.h"
#include "formats/quake3/bsp_header.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::quake3 {
namespace {

Bsp parsedMap(ByteSpan bytes) {
    Diagnostics ignored;
    return readBsp(bytes, "hall.bsp", ignored);
}

Blob hallBytes() { return Job().read(testing::sourcePath("testdata/showcase/worlds/maps/hall.bsp")); }

Diagnostic refusalAfter(const std::function<void(Bsp&)>& damage) {
    Bsp map = parsedMap(hallBytes().bytes());
    damage(map);
    return testing::thrownBy([&] { parsedMap(writeBsp(map)); });
}

TEST_CASE("a map is written as it was read, in either version") {
    Bsp map = parsedMap(hallBytes().bytes());
    CHECK(Blob::from(writeBsp(map)) == hallBytes());
    CHECK(map.entities[0]["MESSAGE"] == "The bath hall");
    map.version = 47;
    CHECK(parsedMap(writeBsp(map)).version == 47);
    CHECK(refusalAfter([](Bsp& other) { other.version = 38; }).hint == "this is a Quake 2 map");
}

TEST_CASE("a map's lumps need not be aligned") {
    const Blob sound = hallBytes();
    Bytes shifted(sound.bytes().begin(), sound.bytes().end());
    auto header = loadUnaligned<BspHeader>(shifted.data());
    for (Range& lump : header.lumps) ++lump.first;
    shifted.insert(shifted.begin() + sizeof header, 0);
    storeUnaligned(shifted.data(), header);
    CHECK(Blob::from(writeBsp(parsedMap(shifted))) == sound);
}

TEST_CASE("a broken lump or index is refused by name") {
    const std::vector<std::pair<std::function<void(Bsp&)>, std::string_view>> cases{
        {[](Bsp& map) { map.lightmaps.pop_back(); }, "the lightmaps lump has"},
        {[](Bsp& map) { map.models.clear(); }, "the models lump is empty"},
        {[](Bsp& map) { map.visibility.clusterCount = 9; }, "the visibility lump cannot hold 9 clusters"},
        {[](Bsp& map) { map.surfaces[3].shader = 77; },
         "surface 3 in the surfaces lump refers to entry 77 of the shaders"},
        {[](Bsp& map) { map.surfaces[0].vertices.first = UINT32_MAX; }, "4 entries from -1 of the vertices lump"},
        {[](Bsp& map) { map.indices[1] = 4; }, "surface 0 in the surfaces lump has the index 4 but 4 vertices"},
        {[](Bsp& map) { map.surfaces[2].patchRows = 2; }, "is a patch of 3 x 2"},
        {[](Bsp& map) { map.nodes[0].children[0] = 0; }, "node 0 in the nodes lump leads back to node 0"},
        {[](Bsp& map) { map.nodes[0].children[1] = ~5; }, "entry 5 of the leaves lump"},
        {[](Bsp& map) { map.leaves[0].cluster = 1; }, "leaf 0 in the leaves lump is in cluster 1"},
        {[](Bsp& map) { map.leafSurfaces[1] = 999; }, "entry 1 in the leaf surfaces lump"},
        {[](Bsp& map) { map.fogs[0].visibleSide = 6; }, "entry 6 of the brush sides lump"},
        {[](Bsp& map) { map.vertices[2].position.y = NAN; }, "vertex 2 in the vertices lump"},
    };
    for (const auto& [damage, expected] : cases) {
        const Diagnostic refusal = refusalAfter(damage);
        CHECK_MESSAGE(testing::contains(refusal.message, expected), refusal.message);
        CHECK(refusal.place.offset.has_value());
    }
}

TEST_CASE("what compilers leave in unused fields is cleaned") {
    Bsp map = parsedMap(hallBytes().bytes());
    map.vertices[0].lightmapUv = {NAN, 0.5F};
    map.surfaces[0].fog = 7;
    map = parsedMap(writeBsp(map));
    CHECK(map.vertices[0].lightmapUv == Vec2(0, 0.5F));
    CHECK(map.surfaces[0].fog == -1);
}

TEST_CASE("entities before a fault are kept") {
    Diagnostics diagnostics;
    const std::vector<Entity> entities =
        readEntities("{ \"origin\" \"1 -2.5\" \"angle\" \"90\" \"message\" \"}\" }\n{ \"lonely\" }", {}, diagnostics);
    REQUIRE(entities.size() == 1);
    CHECK(entities[0].vector("origin") == Vec3(1, -2.5F, 0));
    CHECK(entities[0].angles() == Vec3(0, 90, 0));
    CHECK(entities[0]["message"] == "}");
    CHECK(diagnostics.count("bsp/entities") == 1);
}

TEST_CASE("a damaged map is read or refused") {
    Bsp map = parsedMap(hallBytes().bytes());
    map.lightmaps.clear();
    const auto outcome = testing::parseDamaged(writeBsp(map), [](const Blob& bytes) { parsedMap(bytes.bytes()); });
    CHECK(outcome.truncationsAccepted == 0);
    CHECK(outcome.mutationsRefused > 0);
}

}  // namespace
}  // namespace ogrecook::quake3
