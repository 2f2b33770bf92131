#include "formats/scene/scene_file.h"

#include <glm/gtc/quaternion.hpp>

#include "formats/base/os.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::scene {
namespace {

struct SceneText {
    Scene read(std::string_view content) {
        return readScene(Blob::from(fmt::format("<scene formatVersion='1.1'>\n{}</scene>", content)), "a.scene",
                         diagnostics);
    }
    Node node(std::string_view content) {
        return read(fmt::format("<nodes><node>{}</node></nodes>", content)).nodes.back();
    }
    Diagnostic faultOfNode(std::string_view content) {
        return testing::thrownBy([&] { node(content); });
    }

    Diagnostics diagnostics;
};

bool isNear(const Vec3& a, const Vec3& b) { return glm::distance(a, b) < 1e-5F; }

}  // namespace

TEST_CASE_FIXTURE(SceneText, "nodes come after their parents, below one root") {
    const Scene scene = read(R"(<nodes><position x="1" y="2" z="3"/>
        <node name="a"><node name="b"><entity meshFile="m.mesh"/></node></node><node name="c"/></nodes>)");
    REQUIRE(scene.nodes.size() == 4);
    CHECK(scene.nodes[0].transform.position == Vec3(1, 2, 3));
    CHECK_FALSE(scene.nodes[0].parent);
    CHECK(scene.nodes[2].parent == 1);
    CHECK(scene.nodes[2].entities.at(0).mesh == "m.mesh");
    CHECK(scene.nodes[3].parent == 0);
    CHECK(diagnostics.items().empty());
}

TEST_CASE_FIXTURE(SceneText, "every way to write a rotation gives the same quarter turn") {
    for (const std::string_view rotation :
         {"<rotation qw='2' qx='0' qy='2' qz='0'/>", "<quaternion w='1' x='0' y='1' z='0'/>",
          "<rotation axisX='0' axisY='3' axisZ='0' angle='90'/>", "<rotation angleX='0' angleY='90' angleZ='0'/>"}) {
        CHECK(isNear(node(rotation).transform.rotation * Vec3(0, 0, 1), {1, 0, 0}));
    }
}

TEST_CASE_FIXTURE(SceneText, "cones and fields of view may be degrees or radians") {
    CHECK(node("<camera fov='60'/>").cameras.at(0).fieldOfView == doctest::Approx(kPi / 3));
    CHECK(node("<camera fov='0.8'/>").cameras.at(0).fieldOfView == doctest::Approx(0.8));
    CHECK(node("<light type='spot'><lightRange inner='5' outer='90'/></light>").lights.at(0).outerAngle ==
          doctest::Approx(kPi / 2));
}

TEST_CASE_FIXTURE(SceneText, "a light of DotScene 1.0 gets a node for its own place") {
    const Node holder = node("<light type='directional'><position x='4'/><normal x='0' y='-2' z='0'/></light>");
    CHECK(holder.parent == 1);
    CHECK(holder.lights.size() == 1);
    CHECK(holder.transform.position == Vec3(4, 0, 0));
    CHECK(isNear(holder.transform.rotation * Vec3(0, 0, -1), {0, -1, 0}));
}

TEST_CASE_FIXTURE(SceneText, "fog may be spelt as the DTD has it") {
    const Fog fog =
        read("<environment><fog mode='linear' linearStart='3' linearEnd='9'><colourDiffuse r='1'/></fog></environment>")
            .fog;
    CHECK(fog.mode == FogMode::Linear);
    CHECK(fog.end == 9);
    CHECK(fog.colour == Vec3(1, 0, 0));
}

TEST_CASE_FIXTURE(SceneText, "a sky box that is not marked active is left out, with a warning") {
    CHECK(read("<environment><skyBox material='m'/><skyPlane material='m'/></environment>").skies.size() == 1);
    CHECK(diagnostics.count("scene/inactive-sky") == 1);
}

TEST_CASE_FIXTURE(SceneText, "an unknown element is reported once, with a suggestion") {
    node("<entitty/><entitty/>");
    REQUIRE(diagnostics.items().size() == 1);
    CHECK(diagnostics.items()[0].hint == "did you mean 'entity'?");
    CHECK(diagnostics.items()[0].place.line == 2);
}

TEST_CASE_FIXTURE(SceneText, "values that make no sense are refused") {
    CHECK(faultOfNode("<position x='1,5'/>").code == "xml/bad-value");
    CHECK(faultOfNode("<entity/>").code == "xml/missing-attribute");
    CHECK(faultOfNode("<light type='sun'/>").code == "xml/bad-value");
    CHECK(faultOfNode("<camera><clipping near='10' far='5'/></camera>").code == "scene/bad-clipping");
    CHECK(faultOfNode("<plane width='1' height='1'><normal y='1'/><upVector y='2'/></plane>").code ==
          "scene/no-direction");
    CHECK(faultOfNode("<plane width='1' height='1' xSegments='99999'><normal y='1'/></plane>").code == "xml/bad-value");
    CHECK(faultOfNode("<camera><userData><property name='orthoHeight' data='tall'/></userData></camera>").code ==
          "scene/bad-property");
}

TEST_CASE("damaged scenes are refused or read") {
    const Blob sound = os::readFile(testing::sourcePath("testdata/looks/tracking.scene"));
    const testing::DamageOutcome outcome = testing::parseDamaged(sound.bytes(), [](const Blob& contents) {
        Diagnostics diagnostics;
        readScene(contents, "a.scene", diagnostics);
    });
    CHECK(outcome.truncationsAccepted <= 1);
    CHECK(outcome.mutationsRefused > 0);
}

}  // namespace ogrecook::scene
