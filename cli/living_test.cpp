// Animation and particles, from the command line to the pixels.

#include <filesystem>

#include "formats/image/decode.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

constexpr std::string_view kSparkScripts = R"(
particle_system Sparks
{
    material BaseWhiteNoLighting
    quota 500
    particle_width 4
    particle_height 4
    sorted true
    emitter Point
    {
        angle 180
        emission_rate 200
        velocity 40
        colour_range_start 0.3 0 0
    }
}
particle_system Dots
{
    material BaseWhiteNoLighting
    particle_width 10
    particle_height 10
    emitter Point
    {
        emission_rate 1
        velocity 0
    }
}
)";

// A unit of the plane Z = 0 is a pixel of a picture 100 high.
constexpr std::string_view kLivingCamera = "<node><position z='120.71'/><camera><clipping near='10'/></camera></node>";

constexpr std::string_view kSlide = R"(<animations><animation name="Slide" length="4" enable="true">
    <keyframe time="0"/><keyframe time="4"><position x="80"/></keyframe></animation></animations>)";

struct LivingFolder : testing::TempFolder {
    LivingFolder() { write("fx.particle", kSparkScripts); }

    testing::ProcessResult run(const std::vector<std::string>& arguments) const {
        return testing::runOgrecook(arguments, path());
    }

    testing::ProcessResult cookNodes(const std::string& nodes) const {
        write("a.scene", "<scene formatVersion='1.1'><nodes>" + nodes + "</nodes></scene>");
        return run({"cook", "a.scene", "-o", "a.pack", "-I", testing::sourcePath("testdata/showcase/models")});
    }

    Image draw(const std::string& time, std::vector<std::string> arguments = {}) const {
        arguments.insert(arguments.begin(), {"render", "a.pack", "-o", "a.png", "--size", "100x100", "--time", time});
        const testing::ProcessResult result = run(arguments);
        REQUIRE_MESSAGE(result.status == 0, result.err);
        return decodeImage(asBytes(read("a.png")), "a.png");
    }
};

bool isLitAcross(const Image& image, int x) { return image.at(50 + x, 50)[0] > 0; }

}  // namespace

TEST_CASE_FIXTURE(LivingFolder, "a particle scene rendered five times is identical") {
    REQUIRE(run({"cook", "fx.particle", "--name", "Sparks", "-o", "a.pack"}).status == 0);
    const Image first = draw("1.5");
    CHECK(first != draw("0"));
    CHECK(first != draw("1.6"));
    for (const std::string threads : {"1", "2", "3", "8"}) CHECK(first == draw("1.5", {"-j", threads}));
}

TEST_CASE_FIXTURE(LivingFolder, "a moving emitter leaves its particles behind") {
    REQUIRE(cookNodes(fmt::format("{}<node><position x='-40'/>{}<particleSystem template='Dots'/></node>",
                                  kLivingCamera, kSlide))
                .status == 0);
    const Image image = draw("3.5");
    for (const int x : {-20, 0, 20}) CHECK(isLitAcross(image, x));
    for (const int x : {-40, -10, 30}) CHECK_FALSE(isLitAcross(image, x));
}

TEST_CASE_FIXTURE(LivingFolder, "a camera follows the path of its node") {
    REQUIRE(cookNodes(fmt::format("<node>{}{}</node><node><billboardSet material='BaseWhiteNoLighting'><billboard/>"
                                  "</billboardSet></node>",
                                  kSlide, kLivingCamera))
                .status == 0);
    CHECK(isLitAcross(draw("0"), 0));
    const Image later = draw("1");
    CHECK(isLitAcross(later, -20));
    CHECK_FALSE(isLitAcross(later, 0));
}

TEST_CASE_FIXTURE(LivingFolder, "a bare model plays the clip that render is asked for") {
    const std::string chef = testing::sourcePath("testdata/showcase/models/chef.ms3d");
    REQUIRE(run({"cook", chef, "--clip", "Walk=1-25", "-o", "a.pack"}).status == 0);
    const Image striding = draw("0.25", {"--animation", "Walk"});
    CHECK(striding != draw("0.25"));
    CHECK(striding == draw("2.25", {"--animation", "Walk"}));

    const testing::ProcessResult refused = run({"render", "a.pack", "-o", "b.png", "--animation", "Run"});
    CHECK(refused.status == 1);
    CHECK(testing::contains(refused.err, "it has Walk"));
    CHECK_FALSE(has("b.png"));
}

TEST_CASE_FIXTURE(LivingFolder, "leaving out the unseen triangles of skinned characters changes no pixel") {
    std::string nodes(kLivingCamera);
    for (int index = 0; index < 12; ++index) {
        nodes += fmt::format(
            R"(<node><position x="{}" y="-90" z="{}"/><rotation angleY="{}"/><scale x="{}" y="1" z="1"/>
            <entity meshFile="walker.mesh"><userData><property name="animation" data="Walk"/></userData></entity></node>)",
            (index % 2 * 2 - 1) * (40 + index * 17), 95 - index * index * 12, index * 50, index % 3 == 1 ? -1 : 1);
    }
    const std::string chef = testing::sourcePath("testdata/showcase/models/chef.ms3d");
    REQUIRE(run({"convert", chef, "--clip", "Walk=1-25", "-o", "walker.mesh"}).status == 0);
    REQUIRE(cookNodes(nodes + "<node><light type='directional'/></node>").status == 0);
    CHECK(draw("0.3") != draw("0.6"));
    for (const std::string backend : {"gl", "vulkan"}) {
        CHECK(draw("0.3", {"--backend", backend}) == draw("0.3", {"--backend", backend, "--culling", "off"}));
    }
}

TEST_CASE_FIXTURE(LivingFolder, "one cook names every clip, bone and particle system that is missing") {
    const testing::ProcessResult result = cookNodes(R"(<node>
        <entity meshFile="chef.ms3d"><userData><property name="animation" data="Dance:0.5"/></userData></entity>
        <node><userData><property name="bone" data="RightHnad"/></userData><particleSystem template="Spraks"/></node>
        </node>)");
    CHECK(result.status == 1);
    for (const std::string_view part : {"a.scene:2", "animation 'Dance'", "'RightHand'?", "'Sparks'?"}) {
        CHECK_MESSAGE(testing::contains(result.err, part), result.err);
    }
    CHECK_FALSE(has("a.pack"));
}

TEST_CASE_FIXTURE(LivingFolder, "a plugin's affector is left out with a warning") {
    write("plugin.particle", "particle_system Odd\n{\nemitter Point\n{\n}\naffector Tornado\n{\nforce 3\n}\n}\n");
    const testing::ProcessResult result = run({"cook", "plugin.particle", "-o", "a.pack"});
    CHECK(result.status == 0);
    CHECK(testing::contains(result.err, "plugin.particle:6:1: warning: particle system 'Odd': the affector 'Tornado'"));
}

TEST_CASE("the showcase builds with no finding, and matches its golden images on every backend") {
    const testing::TempFolder folder;
    for (const auto& entry : std::filesystem::directory_iterator(testing::sourcePath("testdata/showcase"))) {
        const std::string name = entry.path().filename();
        if (name != "build") std::filesystem::copy(entry, folder / name, std::filesystem::copy_options::recursive);
    }
    const testing::ProcessResult built = testing::runOgrecook({"build", folder.path()});
    CHECK(built.status == 0);
    CHECK_MESSAGE(built.err.empty(), built.err);
    const testing::ProcessResult verified = testing::runOgrecook({"verify", folder.path()});
    CHECK_MESSAGE(verified.status == 0, verified.err);
    CHECK(testing::contains(verified.out, "24 passed"));
}

TEST_CASE_FIXTURE(LivingFolder, "the particles and the walking robot of OGRE 0.9.7 draw as they are") {
    SKIP_WITHOUT_CORPUS();
    const std::string media = testing::corpusPath("ogre-0.9.7-2003-01/Samples/Media/");
    for (const std::string name : {"Examples/GreenyNimbus", "Examples/PurpleFountain", "Examples/Rain"}) {
        REQUIRE(run({"cook", media + "Example.particle", "--name", name, "-o", "a.pack"}).status == 0);
        CHECK(draw("2") != draw("0"));
    }
    REQUIRE(run({"cook", media + "robot.mesh", "-o", "a.pack"}).status == 0);
    CHECK(draw("0.5", {"--animation", "Walk"}) != draw("0", {"--animation", "Walk"}));
}

}  // namespace ogrecook
