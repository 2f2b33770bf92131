#include <algorithm>
#include <cmath>
#include <random>

#include "formats/base/paths.h"
#include "formats/image/encode.h"
#include "formats/pack/worlds.h"
#include "testing/cooked_world.h"

namespace ogrecook {
namespace {

std::string writeGrey(const testing::TempFolder& folder, std::string_view name, uint32_t columns, uint32_t rows,
                      const std::function<uint16_t(uint32_t, uint32_t)>& heightAt) {
    GreyImage image{columns, rows, 16, false, {}};
    for (uint32_t j = 0; j < rows; ++j) {
        for (uint32_t i = 0; i < columns; ++i) image.samples.push_back(heightAt(i, j));
    }
    return folder.write(name, encodePng(image));
}

// In world space.
Vec3 summitOf(const pack::Pack& pack) {
    const auto& terrain = pack.at<pack::Terrain>(0);
    const std::span<const uint16_t> heights = pack[terrain.heights];
    const size_t index = std::ranges::max_element(heights) - heights.begin();
    const size_t row = index / (terrain.cells + 1);
    return terrain.scale * Vec3(index % (terrain.cells + 1), heights[index], row) + Vec3(0, terrain.baseHeight, 0);
}

TEST_CASE("one raised corner is the same corner as PNG, RAW and bottom-up TGA") {
    const testing::TempFolder folder;
    writeGrey(folder, "a.png", 3, 3, [](uint32_t i, uint32_t j) { return i == 2 && j == 0 ? 65535 : 0; });
    folder.write("a.raw", Bytes{0, 0, 255, 0, 0, 0, 0, 0, 0});
    folder.write("a.tga", Bytes{0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 3, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255});
    const auto summit = [&](const std::string& settings) {
        return summitOf(testing::CookedWorld(folder.write("terrain.cfg", settings)).pack());
    };
    const std::string size = "\nPageWorldX=10\nPageWorldZ=20\nMaxHeight=65535\n";
    for (const std::string name : {"a.png", "a.raw", "a.tga"}) {
        CHECK(summit(fmt::format("Heightmap.image={}{}", name, size)) == Vec3(10, 65535, 0));
    }
    CHECK(summit("Heightmap.flip=true\nHeightmap.image=a.png" + size) == Vec3(10, 65535, 20));
    CHECK(summit("Terrain=a.tga\nScaleX=3\nScaleY=257") == Vec3(6, 65535, 0));
}

TEST_CASE("a heightmap of another size is refused, naming the nearest and the option") {
    const testing::TempFolder folder;
    for (const auto& [columns, rows] : {std::pair(512, 512), std::pair(513, 257)}) {
        const std::string file =
            writeGrey(folder, "a.png", columns, rows, [](uint32_t i, uint32_t j) { return i + j; });
        const testing::ProcessResult result = testing::runOgrecook({"cook", file});
        CHECK(result.status == 1);
        CHECK_MESSAGE(testing::contains(result.err, "--resample makes it the nearest, 513 x 513"), result.err);
        CHECK(!folder.has("a.pack"));

        CookOptions options;
        options.world.terrain.resample = true;
        const Vec3 summit = summitOf(testing::CookedWorld(file, options).pack());
        CHECK(summit.x == doctest::Approx(columns - 1));
        CHECK(summit.z == doctest::Approx(rows - 1).epsilon(0.01));
    }
}

TEST_CASE("a sweep of cameras finds no background through the ground, culled or not") {
    // Hills, cliffs and noise beside a plain, so that neighbouring tiles take very different levels.
    const testing::TempFolder folder;
    std::minstd_rand random(5);
    const std::string file = writeGrey(folder, "a.png", 513, 513, [&](uint32_t i, uint32_t j) {
        const double hills = 12000 + 9000 * std::sin(i * 0.05) * std::cos(j * 0.04);
        return (i / 40 + j / 56) % 3 == 0 ? 2000 : hills + (i % 97 < 30 ? 20000 : 0) + random() % (j % 128 * 8 + 1);
    });
    CookOptions options;
    options.world.terrain = {.extent = Vec3(512, 24, 512), .tileSize = 17, .maxPixelError = 6.0F};
    testing::CookedWorld world(file, options);

    std::uniform_real_distribution<float> middle(216, 296);
    for (int turn = 0; turn < 40; ++turn) {
        // Steep and narrow enough that every ray ends on the terrain.
        const Vec3 eye(middle(random), 26 + turn, middle(random));
        runtime::Shot shot{.width = 320,
                           .height = 240,
                           .eye = eye,
                           .lookAt = eye + Vec3(std::cos(turn), -1.2F, std::sin(turn)),
                           .horizontalFieldOfView = 70.0F,
                           .background = Vec3(1, 0, 0)};
        const Image picture = world.draw(shot);
        size_t holes = 0;
        for (size_t i = 0; i < picture.pixels.size(); i += kRgbaBytes) holes += picture.pixels[i + 1] == 0 ? 1 : 0;
        CHECK_MESSAGE(holes == 0, "turn ", turn);
        if (turn % 10 != 0) continue;
        const size_t triangles = world.triangles(shot);
        shot.culls = false;
        CHECK(triangles < world.triangles(shot));
        CHECK(world.draw(shot) == picture);
    }
}

TEST_CASE("terrain gets coarser with distance, and its pack holds little but heights") {
    const testing::TempFolder folder;
    testing::CookedWorld world(writeGrey(folder, "a.png", 513, 513, [](uint32_t i, uint32_t j) {
        return 30000 + 20000 * std::sin(i * 0.1) * std::sin(j * 0.1);
    }));
    const auto trianglesFrom = [&](float height) {
        return world.triangles({.eye = Vec3(256, height, 256), .lookAt = Vec3(0), .culls = false});
    };
    CHECK(trianglesFrom(100) > 4 * trianglesFrom(2000));
    CHECK(trianglesFrom(1e6F) == 2 * 64);
    CHECK(world.pack().fileSize() < 513 * 513 * 2 + 8192);
}

TEST_CASE("a scene places a world among its own things") {
    const testing::TempFolder folder;
    writeGrey(folder, "flat.png", 5, 5, [](uint32_t, uint32_t) { return 0; });
    folder.write("ground.material", "material Ground { technique { pass {\n ambient 0 1 0\n} } }");
    folder.write("flat.cfg", "Heightmap.image=flat.png\nPageWorldX=400\nPageWorldZ=400\nCustomMaterialName=Ground");
    const auto sceneOf = [&](std::string_view world) {
        return folder.write("a.scene", fmt::format(R"(<scene formatVersion="1.1">
            <environment><colourAmbient r="0.4" g="0.4" b="0.4"/></environment>
            <nodes><node name="n"><position x="200" y="60" z="200"/><camera name="mine"/></node></nodes>
            <userData><property name="world" type="str" data="{}"/></userData></scene>)",
                                                   world));
    };
    const Image picture = testing::CookedWorld(sceneOf("flat.cfg")).draw({.width = 8, .height = 8});
    CHECK(loadUnaligned<uint32_t>(picture.at(4, 7)) == 0xFF006600);

    CookOptions options;
    options.searchPaths = {testing::sourcePath("testdata/showcase/worlds")};
    const testing::CookedWorld indoors(sceneOf("maps/hall.bsp"), options);
    CHECK(indoors.diagnostics().items().empty());
    CHECK(indoors.pack().all<pack::Map>().size() == 1);
    CHECK(indoors.pack().text(indoors.pack().at<pack::Camera>(0).name) == "mine");
    CHECK(testing::thrownBy([&] { testing::CookedWorld(sceneOf("absent.bsp")).pack(); }).code == "ref/missing-world");
}

TEST_CASE("every terrain.cfg of the corpus cooks, where its images are") {
    SKIP_WITHOUT_CORPUS();
    size_t cooked = 0;
    for (const std::string& file : testing::corpusFiles({"/terrain.cfg", "/terrain2.cfg"})) {
        const testing::TempFolder folder;
        const std::string media = file.substr(0, file.find("/Samples/")) + "/Samples/Media";
        if (!isFolder(media)) continue;
        const testing::ProcessResult result = testing::runOgrecook({"cook", file, "-I", media, "-o", folder.path()});
        if (result.status == 0) ++cooked;
        CHECK_MESSAGE((result.err.empty() || testing::contains(result.err, "ref/missing-heightmap")), result.err);
    }
    CHECK(cooked >= 6);
}

}  // namespace
}  // namespace ogrecook
