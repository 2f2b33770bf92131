// From pack to picture, against OGRE 1.12 from scene to picture.

#include <fmt/core.h>

#include <cstdlib>

#include "bench/harness.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::bench {
namespace {

constexpr const char* kShotSize = "480x360";

// Six of the reference scenes, which between them light, fog, layer, blend and animate.
constexpr std::array kShotScenes{"lighting", "blending", "layers", "fog", "env-map", "texture-animation"};

class ShotRaces {
public:
    explicit ShotRaces(Track& track) : track_(track), looks_(testing::corpusPath("../looks")), folders_{looks_} {
        const Blob list = os::readFile(joinPath(looks_, "folders.txt"));
        for (const std::string_view folder : splitWords(list.text())) folders_.push_back(joinPath(looks_, folder));
        for (const std::string scene : kShotScenes) {
            Arguments cook = ours({"cook", joinPath(looks_, scene + ".scene"), "-o", scene + ".pack"});
            for (const std::string& folder : folders_) cook.insert(cook.end(), {"-I", folder});
            track.prepare(cook);
        }
        track.prepare(peerShot(kShotScenes[0], "0"));  // it is compiled on first use
    }

    void raceOnePicture(const std::string& scene, const std::string& backend, bool cold) const {
        Race race{fmt::format("{} on {}{}", scene, backend, cold ? ", cold shader cache" : ""),
                  {ours({"render", scene + ".pack", "-o", "ours.png", "--size", kShotSize, "--time", "0.8", "--backend",
                         backend, "--device", "software"})},
                  "ogre-shot",
                  {peerShot(scene, "0.8")}};
        run(race, cold);
    }

    // The cases differ in pack or time, so no picture can serve twice.
    void raceFiftyCases(const std::string& backend, bool cold) const {
        constexpr size_t kCases = 50;
        Race race{fmt::format("verify 50 cases on {}{}", backend, cold ? ", cold shader cache" : ""),
                  {ours({"verify", "--backend", backend})},
                  "50 runs of ogre-shot",
                  {},
                  8};
        if (!track_.wants(race.name)) return;
        std::string cases;
        for (size_t index = 0; index < kCases; ++index) {
            const std::string scene = kShotScenes[index % kShotScenes.size()];
            const std::string time = fmt::format("{:.2f}", 0.03 * static_cast<double>(index));
            cases += fmt::format("[[golden]]\nname = \"case-{}\"\npack = \"{}.pack\"\nsize = \"{}\"\ntime = {}\n",
                                 index, scene, kShotSize, time);
            race.peer.push_back(peerShot(scene, time));
        }
        track_.folder().write("ogrecook.toml", cases);
        track_.prepare(ours({"verify", "--update", "--backend", backend}));
        run(race, cold);
    }

private:
    Arguments peerShot(const std::string& scene, const std::string& time) const {
        Arguments shot{testing::corpusPath("../judge/ogre-shot"), joinPath(looks_, scene + ".scene"), "peer.png",
                       kShotSize, time};
        shot.insert(shot.end(), folders_.begin(), folders_.end());
        return shot;
    }

    // A cold cache is a folder that is removed before each side's run.
    void run(Race race, bool cold) const {
        race.outputs = {"ours.png", "peer.png", "shader-cache"};
        if (cold) {
            for (Commands* side : {&race.ours, &race.peer}) {
                for (Arguments& command : *side)
                    command.insert(command.begin(),
                                   {"env", "MESA_SHADER_CACHE_DIR=" + track_.folder() / "shader-cache"});
            }
        }
        track_.race(race);
    }

    Track& track_;
    std::string looks_;
    Arguments folders_;
};

const Suite kRender("render", [](Track& track) {
    // Without a display, each of the peer's runs would also start an X server.
    if (testing::corpusPath().empty() || std::getenv("DISPLAY") == nullptr)
        return track.remark("pack to picture", "needs OGRECOOK_CORPUS, and a display such as xvfb-run gives");
    const ShotRaces races(track);
    for (const char* backend : {"gl", "vulkan", "d3d12"}) {
        races.raceOnePicture("lighting", backend, false);
        races.raceOnePicture("blending", backend, false);
        races.raceOnePicture("blending", backend, true);
    }
    races.raceFiftyCases("gl", false);
    races.raceFiftyCases("gl", true);
});

}  // namespace
}  // namespace ogrecook::bench
