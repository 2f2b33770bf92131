// Has real OGRE draw models before and after each operation.

#include "cli/condition_fixture.h"

namespace ogrecook {
namespace {

struct ConditionPictures : ConditionFolder {
    ConditionPictures() {
        if (testing::corpusPath().empty()) return;
        takeSamples({"ogrehead.mesh", "robot.mesh", "robot.skeleton", "sphere.mesh"});
        std::string script =
            "material Hidden\n{\n technique\n {\n  pass\n  {\n   colour_write off\n   depth_write off\n  }\n }\n}\n";
        const std::pair<const char*, const char*> kTextures[] = {
            {"Ogre/Skin", "GreenSkin.jpg"}, {"Ogre/Tusks", "tusk.jpg"}, {"Examples/Robot", "r2skin.jpg"}};
        for (const auto& [name, texture] : kTextures) {
            script += fmt::format(
                "material {}\n{{\n technique\n {{\n  pass\n  {{\n   texture_unit\n   {{\n"
                "    texture {}\n   }}\n  }}\n }}\n}}\n",
                name, texture);
        }
        write("all.material", script);
    }

    // `placement` is of its node, and `attributes` and `clip` are its own.
    static std::string entity(const std::string& mesh, std::string_view placement = {},
                              std::string_view attributes = {}, std::string_view clip = {}) {
        const std::string playing =
            clip.empty()
                ? ""
                : fmt::format(R"(<userData><property name="animation" type="str" data="{}"/></userData>)", clip);
        return fmt::format(R"(<node name="{0}">{1}<entity name="{0}" meshFile="{0}.mesh" {2}>{3}</entity></node>)",
                           mesh, placement, attributes, playing);
    }

    void shoot(const std::string& name, std::string_view nodes) const {
        write("shot.scene", fmt::format(R"(<scene formatVersion="1.1"><nodes>
<node name="eye"><position x="0" y="35" z="190"/><camera name="eye"><clipping near="5" far="2000"/></camera></node>
<node name="sun"><rotation qw="0.92122" qx="-0.290459" qy="0.24684" qz="0.077828"/>
<light name="sun" type="directional"><colourDiffuse r="1" g="1" b="1"/></light></node>
{}</nodes><environment><colourAmbient r="0.2" g="0.2" b="0.2"/></environment></scene>)",
                                        nodes));
        const testing::ProcessResult result =
            testing::runProgram({testing::corpusPath("../judge/ogre-shot"), "shot.scene", name + ".png", "256x256",
                                 "0.7", path(), testing::corpusPath("ogre/Samples/Media/materials/textures")},
                                path());
        REQUIRE_MESSAGE(result.status == 0, result.err);
    }

    // By default only a few pixels on edges may differ, as rounding moves them.
    bool lookAlike(std::string_view a, std::string_view b, std::string_view tolerance = "--max-pixels 8") const {
        const auto result = attempt(testing::programPath(), fmt::format("compare {}.png {}.png {}", a, b, tolerance));
        return result.status == 0;
    }
};

}  // namespace

TEST_CASE_FIXTURE(ConditionPictures, "OGRE draws a walking model the same after changes to its storage") {
    SKIP_WITHOUT_CORPUS();
    shoot("rest", entity("robot"));
    shoot("before", entity("robot", {}, {}, "Walk"));
    CHECK(!lookAlike("rest", "before"));
    ours(
        "convert robot.skeleton -o thin.skeleton --reduce-keys 0.00001 --rename-animation Walk=Stroll "
        "--strip-animation Die");
    ours(
        "convert robot.mesh -o after.mesh --ogre 1.12 --optimize --tangents --edge-lists --arrange-buffers "
        "--max-weights 4 --extremes 4 --measure-bounds --lod 2 --lod-distance 1000 --skeleton-link thin.skeleton");
    shoot("after", entity("after", {}, {}, "Stroll"));
    CHECK(lookAlike("before", "after"));
}

TEST_CASE_FIXTURE(ConditionPictures, "OGRE draws a moved model as it does the original under a moved node") {
    SKIP_WITHOUT_CORPUS();
    // A quarter turn back about X, which makes Z the up axis, and then one about Y.
    shoot("before", entity("robot", R"(<position x="50" y="30" z="-10"/><scale x="1.25" y="1.25" z="1.25"/>
                                       <rotation qw="0.5" qx="-0.5" qy="0.5" qz="0.5"/>)",
                           {}, "Walk"));
    ours("convert robot.mesh -o after.mesh --up z --scale 1.25 --rotate 0,90,0 --translate 50,30,-10");
    shoot("after", entity("after", {}, {}, "Walk"));
    CHECK(lookAlike("before", "after"));

    shoot("unmoved", entity("robot", {}, {}, "Walk"));
    CHECK(!lookAlike("unmoved", "after"));

    // The sphere's radius is 100, and its middle is at (0, -0.167, 0.583).
    shoot("before",
          entity("sphere", R"(<position x="0" y="25.0417" z="-0.1458"/><scale x="0.25" y="0.25" z="0.25"/>)"));
    ours("convert sphere.mesh -o away.mesh --translate 70,80,90");
    ours("convert away.mesh -o back.mesh --scale 0.25 --recentre --ground");
    shoot("after", entity("back"));
    CHECK(lookAlike("before", "after"));
}

TEST_CASE_FIXTURE(ConditionPictures, "OGRE draws merged, stripped and renamed parts as it does their sources") {
    SKIP_WITHOUT_CORPUS();
    shoot("head", entity("ogrehead"));
    ours("convert robot.mesh -o statue.mesh --strip skeleton --translate 50,0,0");
    shoot("two", entity("ogrehead") + entity("statue"));
    ours("convert ogrehead.mesh --merge statue.mesh -o merged.mesh");
    shoot("merged", entity("merged"));
    CHECK(lookAlike("two", "merged"));
    CHECK(!lookAlike("head", "merged"));

    shoot("overridden", entity("ogrehead", {}, R"(material="Examples/Robot")"));
    ours("convert ogrehead.mesh --rename-material Examples/Robot -o renamed.mesh");
    shoot("renamed", entity("renamed"));
    CHECK(lookAlike("overridden", "renamed"));
    CHECK(!lookAlike("head", "renamed"));

    ours("convert ogrehead.mesh --rename-material Ogre/Tusks=Hidden -o hidden.mesh");
    shoot("hidden", entity("hidden"));
    ours("convert ogrehead.mesh --strip-submesh Ogre/Tusks --strip lods,edge-lists,tangents,names -o stripped.mesh");
    shoot("stripped", entity("stripped"));
    CHECK(lookAlike("hidden", "stripped"));
    CHECK(!lookAlike("head", "stripped"));
}

TEST_CASE_FIXTURE(ConditionPictures,
                  "OGRE shades new normals as the artist's, and draws a level of detail near the full mesh") {
    SKIP_WITHOUT_CORPUS();
    ours("convert sphere.mesh -o ball.mesh --scale 0.4");
    ours("convert ball.mesh -o bare.mesh --strip normals");
    ours("convert bare.mesh -o smooth.mesh --normals 60");
    ours("convert bare.mesh -o faceted.mesh --normals 0");
    for (const std::string name : {"ball", "smooth", "faceted"}) shoot(name, entity(name));
    CHECK(lookAlike("ball", "smooth"));
    CHECK(!lookAlike("ball", "faceted"));

    shoot("full", entity("ogrehead"));
    ours("convert ogrehead.mesh -o halved.mesh --lod 1 --lod-distance 10");
    shoot("halved", entity("halved"));
    CHECK(!lookAlike("full", "halved"));
    CHECK(lookAlike("full", "halved", "--threshold 32 --radius 1 --max-percent 0.1"));
}

// OGRE 1.12, which takes the other pictures, has no packed normals.
TEST_CASE_FIXTURE(ConditionFolder, "packed normals give the same picture") {
    SKIP_WITHOUT_CORPUS();
    takeSamples({"ogrehead.mesh"});
    const std::string camera = "--eye 30,20,100 --look-at 0,0,0";
    draw("ogrehead", camera);
    ours("convert ogrehead.mesh -o after.mesh --optimize --tangents --pack-normals --edge-lists --lod 2");
    draw("after", camera);
    CHECK(testing::contains(ours("compare ogrehead.png after.png"), "passed"));
}

}  // namespace ogrecook
