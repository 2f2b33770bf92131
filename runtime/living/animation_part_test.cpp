#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <sstream>

#include "converters/geometry/streams.h"
#include "formats/base/os.h"
#include "formats/base/text.h"
#include "runtime/living/cast.h"
#include "runtime/living/parts.h"
#include "runtime/living/testing_scenes.h"
#include "runtime/stage/stage.h"
#include "testing/pack_sketch.h"
#include "testing/robustness.h"
#include "testing/sample_models.h"

namespace ogrecook::runtime {
namespace {

// The first entity's position at each triangle corner.
std::vector<Vec3> posedCorners(const pack::Pack& pack, const std::string& animation, double time) {
    FrameMemory memory;
    const Moment moment{time, animation, &memory};
    const std::unique_ptr<Part> part = makeAnimationPart(pack);
    std::vector<pack::Transform> local(pack.all<pack::Node>().size());
    part->poseNodes(moment, local);
    std::vector<Vec3> corners;
    for (const pack::Submesh& submesh : pack[pack.at<pack::Mesh>(pack.at<pack::Entity>(0).mesh).submeshes]) {
        Geometry geometry = geometryOf(pack, submesh);
        part->poseVertices(moment, 0, submesh.vertexSet, geometry.vertices);
        for (const std::uint32_t index : geometry.indices) corners.push_back(geometry.vertices.positions[index]);
    }
    return corners;
}

Quat aboutZ(float degrees) { return glm::angleAxis(glm::radians(degrees), Vec3(0, 0, 1)); }

// A triangle along +X. Its first corner has no bone, its second is shared, and its third follows the tip alone.
struct Arm {
    Mesh mesh;
    Skeleton skeleton;
    CookOptions options;
    testing::TempFolder folder;

    Arm() {
        VertexStreams streams;
        streams.positions = {{0, 1, 0}, {2, 0, 0}, {3, 0, 0}};
        streams.weights = {{1, 7, 1}, {1, 3, 1}, {2, 3, 0.5F}};
        mesh.subMeshes.push_back({.material = "BaseWhite", .vertices = toVertexData(streams), .indices = {{0, 1, 2}}});
        mesh.skeleton = "arm.skeleton";
        skeleton.bones = {{.name = "Tip", .handle = 3, .parent = 7, .position = {1, 0, 0}},
                          {.name = "Root", .handle = 7}};
        skeleton.animations = {clip("Bend", {2, aboutZ(90)}), clip("Lift up", {.time = 2, .translation = {0, 4, 0}})};
    }

    static SkeletalAnimation clip(const std::string& name, const BoneKey& last) {
        return {name, 4, {}, {{3, {{}, last}}}};
    }

    pack::Pack cook(const std::string& nodes = "<node><entity meshFile='arm.mesh'/></node>") const {
        folder.write("arm.mesh", testing::meshBytes(mesh).bytes());
        folder.write("arm.skeleton", testing::skeletonBytes(skeleton).bytes());
        return cookedPack(folder, folder.write("arm.scene", sceneText(nodes)), options);
    }

    Vec3 tip(const std::string& animation, double time) const { return posedCorners(cook(), animation, time)[2]; }
};

std::string nodeAnimation(std::string_view attributes, std::initializer_list<std::string_view> keys) {
    std::string text = fmt::format("<animations><animation name='Go' length='{}' {}>", keys.size() - 1, attributes);
    int time = 0;
    for (const std::string_view key : keys) text += fmt::format("<keyframe time='{}'>{}</keyframe>", time++, key);
    return text + "</animation></animations>";
}

// Where the scene's last node is.
pack::Transform lastNodeAt(const std::string& nodes, double time, const std::string& animation = {}) {
    const pack::Pack pack = Arm().cook(nodes);
    return Cast(pack, animation).worldTransform(pack.all<pack::Node>().size() - 1, time);
}

TEST_CASE("vertices follow their bones by weight, whatever the order and handles of the bones") {
    const std::vector<Vec3> corners = posedCorners(Arm().cook(), "Bend", 2);
    CHECK(isNear(corners[0], {0, 1, 0}));
    CHECK(isNear(corners[1], {1.5F, 0.5F, 0}));
    CHECK(isNear(corners[2], {1, 2, 0}));
    CHECK(isNear(Arm().tip("Bend", 41), {1 + std::sqrt(2.0F), std::sqrt(2.0F), 0}));
}

TEST_CASE("weights above 1 in all are averaged, unless the skeleton is cumulative") {
    Arm arm;
    CHECK(isNear(arm.tip("Lift up:0.25", 2), {3, 1, 0}));
    CHECK(isNear(arm.tip("Lift up Bend", 2), {1 + std::sqrt(2.0F), 2 + std::sqrt(2.0F), 0}));
    arm.skeleton.blendMode = SkeletonBlendMode::Cumulative;
    CHECK(isNear(arm.tip("Lift up Bend", 2), {1, 6, 0}));
}

TEST_CASE("a linked skeleton lends its clips at its scale, even if it links back") {
    Arm arm;
    Skeleton lender = arm.skeleton;
    lender.animations = {Arm::clip("Reach", {.time = 2, .translation = {4, 0, 0}})};
    lender.links = {{"arm.skeleton"}};
    arm.folder.write("lender.skeleton", testing::skeletonBytes(lender).bytes());
    arm.skeleton.links = {{"lender.skeleton", 0.5F}};
    CHECK(isNear(arm.tip("Reach", 2), {5, 0, 0}));
}

TEST_CASE("a track that ends before its clip returns to its first key, or holds its last") {
    Arm arm;
    CHECK(isNear(arm.tip("Lift up", 3.5), {3, 1, 0}));
    arm.options.pack.shortTracksLoop = false;
    CHECK(isNear(arm.tip("Lift up", 3.5), {3, 4, 0}));
}

TEST_CASE("a base key is taken out of its clip") {
    Arm arm;
    arm.skeleton.animations[1].base = BaseKey{"", 1};
    CHECK(isNear(arm.tip("Lift up", 2), {3, 2, 0}));
}

TEST_CASE("a scene sets an entity's clips, speed, start and looping") {
    const auto tipAt = [](std::string_view name, std::string_view value, double time) {
        const std::string nodes = fmt::format(
            "<node><entity meshFile='arm.mesh'><userData><property name='animation' data='Lift up'/>"
            "<property name='{}' data='{}'/></userData></entity></node>",
            name, value);
        return posedCorners(Arm().cook(nodes), "", time)[2].y;
    };
    CHECK(tipAt("animationSpeed", "0.5", 1) == doctest::Approx(1));
    CHECK(tipAt("animationStart", "0.5", 1) == doctest::Approx(3));
    CHECK(tipAt("animationStart", "-4", 1) == doctest::Approx(2));
    CHECK(tipAt("animationLoop", "false", -3) == doctest::Approx(0));
}

TEST_CASE("morph keys and poses move vertices before the bones do") {
    Arm arm;
    const std::vector<Vec3> rest{{0, 1, 0}, {2, 0, 0}, {3, 0, 0}};
    const std::vector<Vec3> stretched{{0, 1, 0}, {2, 0, 0}, {5, 0, 0}};
    arm.mesh.animations = {{"Bend", 4, {}, {{.target = 1, .morphKeys = {{0, rest}, {4, stretched}}}}}};
    CHECK(isNear(arm.tip("Bend", 2), {1, 3, 0}));

    arm.mesh.poses = {{"Up", 1, false, {{2, {0, 8, 0}}}}, {"Out", 1, false, {{2, {0, 0, 8}}}}};
    arm.mesh.animations = {{"Talk", 4, {}, {{VertexTrack::Kind::Pose, 1, {}, {{0, {{0, 1}}}, {4, {{1, 0.5F}}}}}}}};
    CHECK(isNear(arm.tip("Talk", 1), {3, 6, 1}));
    CHECK(isNear(arm.tip("Talk:0.5 Out:0.25", 1), {3, 3, 2.5F}));
}

TEST_CASE("a node attached to a bone follows it") {
    const std::string nodes =
        "<node><position x='0' y='0' z='5'/><entity meshFile='arm.mesh'/>"
        "<node><position x='2' y='0' z='0'/>" +
        userData("bone", "Tip") + "</node></node>";
    CHECK(isNear(lastNodeAt(nodes, 2).position, {3, 0, 5}));
    CHECK(isNear(lastNodeAt(nodes, 2, "Bend").position, {1, 2, 5}));
}

TEST_CASE("node keys are relative to the node, and play once unless they loop") {
    const auto path = [](std::string_view attributes) {
        return "<node><position x='0' y='9' z='0'/>" +
               nodeAnimation(attributes, {"", "<position x='16' y='0' z='0'/>", "<position x='16' y='16' z='0'/>"}) +
               "</node>";
    };
    CHECK(isNear(lastNodeAt(path("enable='true'"), 0.25).position, {4, 9, 0}));
    CHECK(isNear(lastNodeAt(path("enable='true'"), 4.25).position, {16, 25, 0}));
    CHECK(isNear(lastNodeAt(path("enable='true' loop='true'"), 4.25).position, {4, 9, 0}));
    CHECK(isNear(lastNodeAt(path(""), 0.25).position, {0, 9, 0}));
    CHECK(isNear(lastNodeAt(path(""), 0.25, "Go").position, {4, 9, 0}));
    // Hermite's weights at the middle are 1/2 for each end and 1/8 for each tangent, here (8, 0) and (8, 8).
    CHECK(isNear(lastNodeAt(path("enable='true' interpolationMode='spline'"), 0.5).position, {8, 8, 0}));
}

TEST_CASE("spherical and spline rotations turn evenly through evenly spaced keys") {
    for (const std::string mode : {"rotationInterpolationMode='spherical'", "interpolationMode='spline'"}) {
        const std::string turning =
            nodeAnimation("enable='true' " + mode,
                          {"", "<rotation angleZ='100'/>", "<rotation angleZ='-160'/>", "<rotation angleZ='300'/>"});
        const std::string nodes = "<node>" + turning + "<node><position x='1' y='0' z='0'/></node></node>";
        CHECK(isNear(lastNodeAt(nodes, 1.25).position, aboutZ(125) * Vec3(1, 0, 0)));
    }
}

TEST_CASE("a clip that nothing has is refused with the names of those there are") {
    const Diagnostic refusal = testing::thrownBy([] { Arm().tip("Bent", 0); });
    CHECK(refusal.code == "ref/missing-animation");
    CHECK(testing::contains(refusal.hint, "Bend, Lift up"));
}

TEST_CASE("a pack that opens can be played whatever its values") {
    Arm arm;
    arm.mesh.poses = {{"Up", 1, true, {{2, {0, 8, 0}}}}};
    arm.skeleton.animations[0].base = BaseKey{"Lift up", 1};
    std::string script =
        "particle_system Fx {\nsorted true\nemitter Ring {\nemit_emitter a\n}\nemitter Box {\nname a\n}\n";
    for (const char* type : {"ColourFader2", "ColourInterpolator", "TextureAnimator", "Vortex", "Bounce"}) {
        script += fmt::format("affector {} {{\n}}\n", type);
    }
    arm.folder.write("fx.particle", script + "}\n");
    arm.cook("<node><entity meshFile='arm.mesh'>" + userData("animation", "Bend Up") + "</entity><node>" +
             userData("bone", "Tip") + nodeAnimation("enable='true' interpolationMode='spline'", {"", "", ""}) +
             "<particleSystem template='Fx'/></node></node>");

    const std::string sound = arm.folder.read("test.pack");
    const auto outcome = testing::parseDamaged(
        asBytes(sound),
        [](const Blob& bytes) {
            const pack::Pack pack(testing::resealed(bytes), "x.pack");
            Stage(pack, std::array{&makeAnimationPart, &makeParticlePart}).frame({.time = 0.7});
        },
        4000);
    CHECK(outcome.mutationsAccepted > 100);
    CHECK(outcome.mutationsRefused > 100);
}

pack::Pack cookedForJudge(const testing::TempFolder& folder, const std::string& mesh) {
    CookOptions options;
    options.pack.allowMissing = true;
    options.pack.shortTracksLoop = false;
    return cookedPack(folder, mesh, options);
}

// Each corner lies where OGRE 14 skins it, to a hundred-thousandth of the model's diagonal.
void checkPoseWithJudge(const pack::Pack& pack, const std::string& mesh, const std::string& clip, float time) {
    INFO(mesh, ": ", clip);
    const std::vector<Vec3> ours = posedCorners(pack, clip, time);
    std::istringstream judged(
        testing::runProgram({testing::corpusPath("../judge/ogre-judge"), "pose", mesh, clip, std::to_string(time)})
            .out);
    pack::Box box;
    float worst = 0;
    std::size_t corner = 0;
    for (Vec3 theirs; judged >> theirs.x >> theirs.y >> theirs.z; ++corner) {
        box.add(theirs);
        worst = std::max(worst, glm::distance(theirs, ours.at(corner)));
    }
    CHECK(corner == ours.size());
    CHECK(worst <= 1e-5F * glm::distance(box.low, box.high));
}

TEST_CASE("OGRE's sample characters are skinned as it skins them") {
    SKIP_WITHOUT_CORPUS();
    struct Moments {
        std::string mesh;
        std::string clip;
        float time;
    };
    for (const Moments& each : std::vector<Moments>{{"ogre/Samples/Media/models/robot.mesh", "Walk", 0.37F},
                                                    {"ogre/Samples/Media/models/ninja.mesh", "Stealth", 0.91F},
                                                    {"ogre/Samples/Media/models/fish.mesh", "swim", 1.3F},
                                                    {"ogre/Samples/Media/packs/Sinbad/Sinbad.mesh", "Dance", 2.1F}}) {
        const testing::TempFolder folder;
        const std::string mesh = testing::corpusPath(each.mesh);
        checkPoseWithJudge(cookedForJudge(folder, mesh), mesh, each.clip, each.time);
    }
}

TEST_CASE("every skinned mesh of the corpus that OGRE 14 reads is skinned as it skins it") {
    SKIP_WITHOUT_CORPUS();
    std::size_t judged = 0;
    for (const std::string& mesh : testing::corpusFiles({".mesh"})) {
        const std::string bytes = toLower(os::readFile(mesh).text());
        const std::string header = bytes.substr(0, 32);
        if (testing::contains(header, "v1.00") || testing::contains(header, "v2.1")) continue;
        if (!testing::contains(bytes, ".skeleton")) continue;
        const testing::TempFolder folder;
        const pack::Pack pack = cookedForJudge(folder, mesh);
        for (const pack::Skeleton& skeleton : pack.all<pack::Skeleton>()) {
            if (skeleton.clips.count == 0) continue;
            const pack::Clip& clip = pack[skeleton.clips][skeleton.clips.count / 2];
            checkPoseWithJudge(pack, mesh, std::string(pack.text(clip.name)), clip.length * 0.37F);
            ++judged;
        }
    }
    CHECK(judged >= 28);
}

}  // namespace
}  // namespace ogrecook::runtime
