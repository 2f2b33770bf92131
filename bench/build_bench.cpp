// `build` with nothing to do, against Ninja on the same jobs and dependencies.

#include <fmt/core.h>

#include "bench/harness.h"
#include "testing/sample_project.h"

namespace ogrecook::bench {
namespace {

constexpr int kAssetCount = 10000;
constexpr int kAssetsPerFolder = 100;

// Its commands only touch their outputs: with nothing to do, Ninja runs none.
std::string ninjaEdges(const std::string& name) {
    return fmt::format(
        "build ninja/{0}.mesh: touch models/{0}.mesh.xml\n"
        "build ninja/{0}.pack: touch ninja/{0}.mesh | media/{0}.material media/{0}.tga\n",
        name);
}

void raceNothingToDo(Track& track) {
    const std::string race = "build with nothing to do, 10,000 assets";
    if (!track.wants(race)) return;
    std::string manifest = "rule touch\n  command = : > $out\n";
    for (int asset = 0; asset < kAssetCount; ++asset) {
        const std::string name = fmt::format("set{}/asset{}", asset / kAssetsPerFolder, asset);
        testing::addSampleAsset(track.folder(), name);
        manifest += ninjaEdges(name);
    }
    track.folder().write("build.ninja", manifest);
    track.folder().write("ogrecook.toml", testing::sampleProjectFile());
    track.prepare({"ninja"});
    const auto timeBuild = [&](std::string_view name) {
        const testing::ProcessResult result = track.prepare(ours({"build"}));
        track.remark(name, fmt::format("{:.2f} s, {:.0f} MiB: {}", result.seconds, result.peakMebibytes,
                                       result.out.substr(0, result.out.size() - 1)));
    };
    timeBuild("clean build, 10,000 assets");
    track.race({.name = race, .ours = {ours({"build"})}, .peerName = "ninja", .peer = {{"ninja"}}, .target = 0.5});
    track.folder().write("media/set0/asset0.tga", testing::greyTexture(1));
    timeBuild("build after one texture changed");
}

const Suite kBuild("build", raceNothingToDo);

}  // namespace
}  // namespace ogrecook::bench
