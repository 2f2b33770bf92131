// Real maps, from Debian's OpenArena packages, against pictures that ioquake3 took of them.

#include <cmath>
#include <glm/trigonometric.hpp>

#include "formats/archive/resources.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"
#include "runtime/compare/compare.h"
#include "testing/cooked_world.h"

#define SKIP_WITHOUT_OPENARENA() \
    SKIP_WITHOUT_CORPUS();       \
    SKIP_UNLESS(isFolder(kOpenArena), "OpenArena's data is not installed")

namespace ogrecook {
namespace {

const std::string kOpenArena = "/usr/lib/openarena/baseoa";

// Maps take several times as long under the sanitizers, which therefore get a sample.
#ifdef OGRECOOK_SANITIZE
constexpr size_t kMapStride = 12;
#else
constexpr size_t kMapStride = 1;
#endif

CookOptions openArenaOptions(bool worldOnly) {
    CookOptions options;
    options.searchPaths = {kOpenArena};
    options.world.map.worldOnly = worldOnly;
    return options;
}

// From a row of views.tsv: the map, the eye, yaw, pitch and the field of view.
runtime::Shot shotOfView(std::span<const std::string_view> row) {
    const auto number = [&](size_t column) { return parseNumber<float>(row[column]).value(); };
    const Vec3 eye(number(1), number(2), number(3));
    const float yaw = glm::radians(number(4));
    const float pitch = glm::radians(number(5));
    const Vec3 forward(std::cos(yaw) * std::cos(pitch), std::sin(yaw) * std::cos(pitch), -std::sin(pitch));
    return {.eye = eye, .lookAt = eye + 1000.0F * forward, .horizontalFieldOfView = number(6)};
}

Image gamePicture(std::string_view map, std::string_view ending) {
    const std::string path = testing::corpusPath(fmt::format("../quake3/{}{}", map, ending));
    return decodeImage(Job().read(path).bytes(), path);
}

TEST_CASE("OpenArena views look as in the game on every backend, culled or not") {
    SKIP_WITHOUT_OPENARENA();
    const Blob table = Job().read(testing::corpusPath("../quake3/views.tsv"));
    const std::vector<std::string_view> lines = split(trim(table.text()), '\n');
    REQUIRE(lines.size() > 1);
    for (size_t line = 1; line < lines.size(); line += kMapStride) {
        const std::vector<std::string_view> row = splitWords(lines[line]);
        INFO(row[0]);
        testing::CookedWorld world(fmt::format("maps/{}.bsp", row[0]), openArenaOptions(true));
        const runtime::Shot shot = shotOfView(row);
        const Image expected = gamePicture(row[0], ".png");
        const Image mask = gamePicture(row[0], ".mask.png");
        for (const auto backend : {runtime::Backend::OpenGl, runtime::Backend::Vulkan, runtime::Backend::Direct3d12}) {
            CHECK(compareImages(expected, world.draw(shot, backend), {}, &mask).psnr >= 40);
        }
        runtime::Shot unculled = shot;
        unculled.culls = false;
        CHECK(world.triangles(shot) < world.triangles(unculled));
        CHECK(compareImages(world.draw(shot), world.draw(unculled), {.threshold = 0}).differingPixels == 0);
    }
}

TEST_CASE("every OpenArena map cooks and draws from its first spawn point") {
    SKIP_WITHOUT_OPENARENA();
    const SharedLocations shared;
    Job job;
    const std::vector<Resource> maps = Resources(job, {kOpenArena}).listPaths("maps/", ".bsp");
    CHECK(maps.size() >= 72);
    for (size_t i = 0; i < maps.size(); i += kMapStride) {
        INFO(maps[i].path);
        testing::CookedWorld world(maps[i].path, openArenaOptions(false));
        CHECK(world.pack().text(world.pack().at<pack::Camera>(0).name) == "spawn1");
        // Sky and walls close the view, so little of the background shows, and there is something to see.
        const Image picture = world.draw({.width = 160, .height = 120, .background = Vec3(1, 0, 1)});
        std::map<uint32_t, size_t> counts;
        for (size_t pixel = 0; pixel < picture.pixelCount(); ++pixel) {
            ++counts[loadUnaligned<uint32_t>(&picture.pixels[pixel * kRgbaBytes])];
        }
        CHECK(counts[0xFFFF00FF] < picture.pixelCount() / 100);
        CHECK(counts.size() > 100);
    }
}

TEST_CASE("an archive's maps are cooked together, singly, or through quake3settings.cfg") {
    SKIP_WITHOUT_OPENARENA();
    const testing::TempFolder folder;
    const std::string archive = kOpenArena + "/pak1-maps.pk3";
    const std::vector<Cooking> plan = planCookings({archive}, "out/", {});
    CHECK(plan.size() > 40);
    CHECK(cookOutputPath(plan[0].input, plan[0].output, plan[0].options.world.mapName) == "out/aggressor.pack");

    const testing::ProcessResult unchosen = testing::runOgrecook({"cook", archive, "-o", folder / "one.pack"});
    CHECK(unchosen.status == 2);
    CHECK(testing::contains(unchosen.err, "--map"));

    folder.write("quake3settings.cfg", fmt::format("Pak0Location: {}\nMap: maps/Q3DM6ish.bsp\n", archive));
    CHECK(testing::runOgrecook({"cook", archive, "--map", "q3dm6ish", "-o", folder.path()}).status == 0);
    CHECK(testing::runOgrecook({"cook", folder / "quake3settings.cfg", "-I", kOpenArena}).status == 0);
    CHECK((folder.read("q3dm6ish.pack") == folder.read("quake3settings.pack")));
}

}  // namespace
}  // namespace ogrecook
