// Maps against ioquake3, and terrain against the time that decoding its heightmap takes.

#include <fmt/core.h>

#include <chrono>
#include <cmath>
#include <random>

#include "bench/harness.h"
#include "formats/base/paths.h"
#include "formats/image/decode.h"
#include "formats/image/encode.h"

namespace ogrecook::bench {
namespace {

const std::string kGameFolder = "/usr/lib/openarena";
const std::string kGameEngine = "/usr/lib/ioquake3/ioquake3";

// No sound, network or display; the picture is drawn by the same software rasteriser as ours.
constexpr std::string_view kGameSettings = R"(
set net_enabled 0; set cl_motd 0; set sv_pure 0; set bot_enable 0; set g_log ""; set s_initsound 0
set com_introplayed 1; set com_maxfps 0; set cl_renderer opengl1; set r_fullscreen 0; set r_mode 3
set r_picmip 0; set r_textureMode GL_LINEAR_MIPMAP_LINEAR; set r_subdivisions 1; set cg_draw2D 0; set cg_drawGun 0
set activeAction "wait 2; screenshot shot; wait 2; quit"
)";

Arguments gameCommand(const Track& track, const std::string& map) {
    Arguments command{"env", "SDL_VIDEODRIVER=offscreen", "SDL_AUDIODRIVER=dummy", kGameEngine};
    const std::vector<std::pair<std::string, std::string>> settings{
        {"com_basegame", "baseoa"}, {"fs_basepath", kGameFolder}, {"fs_homepath", track.folder() / "home"},
        {"com_protocol", "71"},     {"net_enabled", "0"},         {"com_hunkMegs", "256"}};
    for (const auto& [name, value] : settings) command.insert(command.end(), {"+set", name, value});
    command.insert(command.end(), {"+devmap", map});
    return command;
}

void raceMap(Track& track, const std::string& map, std::string_view size) {
    const Arguments cook =
        ours({"cook", "-q", "maps/" + map + ".bsp", "-I", kGameFolder + "/baseoa", "-o", "map.pack"});
    const Arguments render = ours({"render", "-q", "map.pack", "-o", "map.png", "--size", "640x480"});
    const Commands game{gameCommand(track, map)};
    track.race({fmt::format("{} map to picture", size), {cook, render}, "ioquake3", game, 2, {"map.pack", "map.png"}});

    const std::string name = fmt::format("{} map's pack to picture", size);
    if (!track.wants(name)) return;
    track.prepare(cook);
    track.race({name, {render}, "ioquake3", game, 4, {"map.png"}});
}

// Hills of several sizes under a little noise, which compresses about as well as real ground.
Bytes rollingGround(uint32_t side) {
    std::vector<float> wave(2 * side);
    for (size_t i = 0; i < wave.size(); ++i) wave[i] = std::sin(i * 0.003) + 0.1 * std::sin(i * 0.037);
    std::minstd_rand random(1);
    GreyImage image{side, side, 16, false, {}};
    image.samples.reserve(size_t{side} * side);
    for (uint32_t j = 0; j < side; ++j) {
        for (uint32_t i = 0; i < side; ++i) {
            image.samples.push_back(32000 + 15000 * wave[i] * wave[j] + 9000 * wave[i + j] + random() % 16);
        }
    }
    return encodePng(image);
}

void timeTerrain(Track& track, uint32_t side) {
    constexpr int kRounds = 3;
    const std::string name = fmt::format("terrain of {} x {}, 16 bits", side, side);
    if (!track.wants(name)) return;
    const Bytes png = rollingGround(side);
    track.folder().write("ground.png", png);
    double decoding = INFINITY;
    testing::ProcessResult cooking{.seconds = INFINITY};
    for (int round = 0; round < kRounds; ++round) {
        const auto start = std::chrono::steady_clock::now();
        decodeGreyImage(png, "ground.png");
        decoding = std::min(decoding, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
        const testing::ProcessResult run =
            track.prepare(ours({"cook", "ground.png", "-o", fmt::format("{}.pack", round)}));
        if (run.seconds < cooking.seconds) cooking = run;
    }
    track.remark(name, fmt::format("cooks in {:.2f} s and {:.0f} MiB: {:.1f} times the decoding of its PNG (at most 4)",
                                   cooking.seconds, cooking.peakMebibytes, cooking.seconds / decoding));
}

const Suite kWorldsSuite("worlds", [](Track& track) {
    if (isFile(kGameEngine) && isFolder(kGameFolder + "/baseoa")) {
        track.folder().write("home/baseoa/autoexec.cfg", kGameSettings);
        raceMap(track, "q3dm6ish", "small");
        raceMap(track, "am_underworks2", "middling");
        raceMap(track, "oa_thor", "large");
    } else {
        track.remark("maps", "not run: install the package openarena");
    }
    timeTerrain(track, 4097);
    timeTerrain(track, 8193);
});

}  // namespace
}  // namespace ogrecook::bench
