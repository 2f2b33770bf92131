// Particles and skinning, from the pack to the pictures, against the same scenes played by OGRE 1.12.

#include <fmt/core.h>

#include <cstdlib>

#include "bench/harness.h"
#include "formats/base/paths.h"

namespace ogrecook::bench {
namespace {

// 20,000 a second that live for 5: 100,000 are alive from then on.
constexpr std::string_view kSprayScript = R"(particle_system Spray
{
    material Spark
    quota 100000
    particle_width 2
    particle_height 2
    emitter Box
    {
        direction 0 1 0
        angle 25
        emission_rate 20000
        velocity_min 150
        velocity_max 260
        time_to_live 5
        colour_range_start 0.3 0.1 0
        colour_range_end 0.6 0.4 0.2
    }
    affector LinearForce
    {
        force_vector 0 -100 0
    }
    affector DeflectorPlane
    {
        plane_point 0 -60 0
        bounce 0.6
    }
    affector ColourFader
    {
        red -0.08
        green -0.08
    }
}
)";

constexpr std::string_view kSparkScript = R"(material Spark
{
    technique
    {
        pass
        {
            lighting off
            scene_blend add
            depth_write off
        }
    }
}
)";

std::string livingScene(std::string_view nodes) {
    return fmt::format(R"(<scene formatVersion="1.1"><nodes>
<node name="eye"><position x="0" y="520" z="1100"/><rotation angleX="-24" angleY="0" angleZ="0"/>
<camera name="camera"><clipping near="50" far="5000"/></camera><light name="sun" type="directional"/></node>
{}</nodes><environment><colourAmbient r="0.3" g="0.3" b="0.3"/></environment></scene>)",
                       nodes);
}

// Each is at another point of its stride, so that no pose can serve twice.
std::string crowdNodes() {
    constexpr int kCharacters = 200;
    constexpr int kAbreast = 20;
    std::string nodes;
    for (int index = 0; index < kCharacters; ++index) {
        nodes += fmt::format(R"(<node name="n{0}"><position x="{1}" y="0" z="{2}"/><scale x="0.4" y="0.4" z="0.4"/>
<entity name="e{0}" meshFile="chef.mesh"><userData><property name="animation" type="str" data="Walk"/>
<property name="animationStart" type="str" data="{3}"/></userData></entity></node>
)",
                             index, index % kAbreast * 48 - 456, 250 - index / kAbreast * 110, index * 0.0049);
    }
    return nodes;
}

void raceLiving(Track& track, const std::string& name, const std::string& scene, const std::string& seconds,
                int frames) {
    if (!track.wants(name)) return;
    track.prepare(ours({"cook", scene, "-o", "scene.pack"}));
    Arguments render = ours({"render", "scene.pack", "-o", "ours/frame.png", "--size", "640x480", "--time", seconds});
    if (frames > 1) render.insert(render.end(), {"--frames", std::to_string(frames), "--fps", "24"});
    track.race({name, {render}, "OGRE 1.12", {{builtProgram("ogre-living"), scene, seconds, std::to_string(frames)}}});
}

const Suite kLiving("living", [](Track& track) {
    if (!isFile(builtProgram("ogre-living")) || !std::getenv("DISPLAY")) {
        return track.remark("particles and skinning", "needs libogre-1.12-dev, and a display such as xvfb-run gives");
    }
    const testing::TempFolder& folder = track.folder();
    folder.write("peer/.keep", "");
    folder.write("spray.particle", kSprayScript);
    folder.write("spark.material", kSparkScript);
    folder.write("spray.scene", livingScene(R"(<node name="fx"><particleSystem name="fx" template="Spray"/></node>)"));
    folder.write("crowd.scene", livingScene(crowdNodes()));
    track.prepare(ours(
        {"convert", testing::sourcePath("testdata/showcase/models/chef.ms3d"), "--clip", "Walk=1-25", "-o", "./"}));

    raceLiving(track, "100,000 particles, 10 s", "spray.scene", "10", 1);
    raceLiving(track, "200 skinned characters", "crowd.scene", "0.8", 1);
    raceLiving(track, "200 skinned characters, 8 frames", "crowd.scene", "0.8", 8);
});

}  // namespace
}  // namespace ogrecook::bench
