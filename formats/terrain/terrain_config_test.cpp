#include "formats/terrain/terrain_config.h"

#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::terrain {
namespace {

constexpr std::string_view kPagedConfig =
    "PageSource=Heightmap\r\nHeightmap.image=a.raw\r\nHeightmap.raw.size=129\r\nHeightmap.raw.bpp=2\r\n"
    "Heightmap.flip=true\r\nPageSize=129\r\nPageWorldX=100\r\nPageWorldZ=200\r\nMaxHeight=30 # metres\r\n"
    "tilesize=33\r\nVertexNormals=yes\r\nVertexProgramMorph=yes\r\n";

Config configOf(std::string_view text, Diagnostics& diagnostics) {
    return readTerrainConfig(parseConfigFile(text, "t.cfg", diagnostics), "t.cfg", diagnostics);
}

TEST_CASE("both forms of terrain.cfg are read") {
    Diagnostics diagnostics;
    const Config paged = configOf(kPagedConfig, diagnostics);
    CHECK(paged.extent == Vec3(100, 30, 200));
    CHECK(paged.raw.format == RawFormat::Word);
    CHECK(paged.tileSize == 33U);
    CHECK((paged.flipped && paged.lit && !paged.sampleScale));

    const Config early = configOf("Terrain=a.png\nScaleX=2\nScaleY=.2\n", diagnostics);
    CHECK(early.sampleScale == Vec3(2, 0.2F, 1));
    CHECK(early.heightmap.name == "a.png");
    CHECK(diagnostics.items().empty());
}

TEST_CASE("a bad setting is refused at its line, and a strange one warned of") {
    Diagnostics diagnostics;
    for (const std::string line : {"TileSize=64", "MaxPixelError=1,5", "PageWorldX=0", "PageSource=Noise"}) {
        const Diagnostic refusal = testing::thrownBy([&] { configOf("Heightmap.image=a.png\n" + line, diagnostics); });
        CHECK(refusal.code == "terrain/setting");
        CHECK(refusal.place.line == 2);
    }
    CHECK(testing::thrownBy([&] { configOf("TileSize=65", diagnostics); }).message == "no heightmap is named");

    CHECK(configOf("Terrain=a.png\nTerrain=b.png\nDetailTiles=3", diagnostics).heightmap.name == "a.png");
    REQUIRE(diagnostics.count("terrain/key") == 2);
    CHECK(diagnostics.items()[1].hint == "did you mean 'DetailTile'?");
}

TEST_CASE("a damaged terrain.cfg is read or refused") {
    const auto outcome = testing::parseDamaged(asBytes(kPagedConfig), [](const Blob& text) {
        Diagnostics diagnostics;
        configOf(text.text(), diagnostics);
    });
    CHECK(outcome.mutationsRefused > 0);
}

}  // namespace
}  // namespace ogrecook::terrain
