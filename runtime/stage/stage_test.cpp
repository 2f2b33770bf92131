#include "runtime/stage/stage.h"

#include "formats/base/parallel.h"
#include "runtime/stage/cameras.h"
#include "runtime/stage/nodes.h"
#include "runtime/stage/wave.h"
#include "testing/pack_sketch.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::runtime {
namespace {

using doctest::Approx;
using testing::PackSketch;
using testing::rectangle;
using testing::unlit;

FrameStatistics countsOf(const pack::Pack& pack, const Shot& shot = {}) {
    return statisticsOf(Stage(pack, {}).frame(shot));
}

View firstViewOf(const pack::Pack& pack, const Shot& shot) {
    std::vector<pack::Transform> local;
    for (const pack::Node& node : pack.all<pack::Node>()) local.push_back(node.local);
    return viewsOf(pack, shot, worldTransforms(pack, local), [&] { return Stage(pack, {}).bounds(shot); }).at(0);
}

glm::vec3 projectedBy(const View& view, const glm::vec3& point) {
    const glm::vec4 clip = view.viewToClip * view.worldToView * glm::vec4(point, 1);
    return clip / clip.w;
}

TEST_CASE("waves have their documented shapes") {
    const auto at = [](pack::WaveForm form, double time) { return waveAt({1, form, 2, 0.25F, 0.5F}, time); };
    CHECK(at(pack::WaveForm::Constant, 3) == 1);
    CHECK(at(pack::WaveForm::Sine, 0) == Approx(3));
    CHECK(at(pack::WaveForm::Triangle, 0.25) == Approx(2));
    CHECK(at(pack::WaveForm::Triangle, 1.25) == Approx(0));
    CHECK(at(pack::WaveForm::Square, 0.75) == Approx(-1));
    CHECK(at(pack::WaveForm::Sawtooth, 2.5) == Approx(2));
    CHECK(at(pack::WaveForm::InverseSawtooth, -1) == Approx(1.5));
    CHECK(waveAt(pack::ramp(-0.25F), 1e6 + 1) == Approx(0.75));
}

TEST_CASE("what is out of sight is not drawn") {
    PackSketch sketch;
    sketch.flatCamera();
    const pack::Index material = sketch.material(unlit());
    for (const glm::vec3 place :
         {glm::vec3(0), {3.9F, 0, 0}, {4.1F, 0, 0}, {0, -5.1F, 0}, {0, 0, 9.1F}, {0, 0, -90.1F}})
        sketch.add(rectangle(0, 0, 1, 1), material, sketch.node({place}));
    sketch.add(rectangle(0, 0, 1, 1), material);
    sketch.writer.all<pack::Entity>().back().visibleDistance = 8;
    CHECK(countsOf(sketch.open(), {.width = 8, .height = 8}).draws == 2);
    CHECK(countsOf(sketch.open(), {.width = 8, .height = 8, .culls = false}).draws == 6);
}

TEST_CASE("meshes and materials grow coarser with distance") {
    PackSketch sketch;
    const pack::Index plain = sketch.material(unlit());
    const pack::Index textured =
        sketch.material(unlit(), {sketch.layer(1, {testing::kRed})}, {.coarser = plain, .coarserDistance = 20});
    testing::SketchedShape shape = rectangle(0, 0, 3, 4);  // a radius of 5
    sketch.add(shape, textured);
    shape.indices.resize(3);
    const pack::Index level = sketch.writer.add(pack::MeshLevel{12, sketch.submesh(shape, textured)});
    sketch.writer.all<pack::Mesh>()[0].levels = {level, 1};
    const auto from = [&](float distance) {
        return countsOf(sketch.open(),
                        {.width = 100, .height = 100, .eye = glm::vec3(0, 0, distance), .horizontalFieldOfView = 90});
    };
    CHECK(from(12.9F).triangles == 2);  // the tangent is 12 long at a distance of 13
    CHECK(from(13.1F).triangles == 1);
    CHECK(from(20).textures == 1);
    CHECK(from(21).textures == 0);

    // At 25 units, the sphere is 10 pixels in radius and covers 314.
    sketch.writer.all<pack::Mesh>()[0].lodMeasure = pack::LodMeasure::PixelCount;
    sketch.writer.all<pack::MeshLevel>()[0].threshold = 314;
    CHECK(from(24.9F).triangles == 2);
    CHECK(from(25.1F).triangles == 1);
    sketch.writer.all<pack::Mesh>()[0].lodMeasure = pack::LodMeasure::ScreenRatio;
    sketch.writer.all<pack::MeshLevel>()[0].threshold = 0.0314F;
    CHECK(from(24.9F).triangles == 2);
    CHECK(from(25.1F).triangles == 1);
}

TEST_CASE("a pass is drawn for each light that reaches it") {
    PackSketch sketch;
    sketch.flatCamera();
    sketch.add(rectangle(0, 0, 1, 1), sketch.material({.lighting = {.lightsPerIteration = 1}}));
    sketch.writer.add(pack::Light{.node = sketch.node(), .type = pack::LightType::Directional});
    sketch.writer.add(pack::Light{.node = sketch.node({{0, 0, 5}}), .range = 4});
    sketch.writer.add(pack::Light{.node = sketch.node({{0, 0, 5}}), .range = 3});
    sketch.writer.add(pack::Light{.node = sketch.node({{0, 0, -5}}), .type = pack::LightType::Spot});
    CHECK(countsOf(sketch.open()).draws == 2);
    sketch.writer.all<pack::Pass>()[0].lighting.lightTypes = 1U << static_cast<unsigned>(pack::LightType::Point);
    CHECK(countsOf(sketch.open()).draws == 1);
}

TEST_CASE("stored geometry is never uploaded again") {
    PackSketch sketch;
    sketch.add(rectangle(0, 0, 1, 1), sketch.material({}, {sketch.layer(1, {testing::kRed})}));
    const pack::Pack pack = sketch.open();
    const Frame frame = Stage(pack, {}).frame({});
    const Draw& draw = frame.viewports.at(0).draws.at(0);
    CHECK(draw.streams[0].buffer == Buffer::Static);
    CHECK(draw.streams[1].buffer == Buffer::Dynamic);  // the lit colours
    CHECK(draw.streams[2].buffer == Buffer::Static);
    CHECK(draw.indices.buffer == Buffer::Static);
}

TEST_CASE("the automatic camera fills the picture with a model of any size") {
    for (const float size : {1e-3F, 1.0F, 1e5F}) {
        PackSketch sketch;
        const testing::SketchedShape shape = rectangle(7 * size, size, 10 * size, 2 * size, size);
        sketch.add(shape, sketch.material(unlit()));
        const pack::Pack pack = sketch.open();
        for (const Shot& shot : {Shot{}, Shot{.width = 100, .height = 400}, Shot{.orbit = 130}}) {
            const View view = firstViewOf(pack, shot);
            float reach = 0;
            for (const glm::vec3& corner : shape.positions) {
                const glm::vec3 point = projectedBy(view, corner);
                reach = std::max({reach, std::abs(point.x), std::abs(point.y)});
                CHECK((point.z > 0 && point.z < 1));
            }
            CHECK(reach < 1);
            CHECK(reach > (shot.orbit ? 0.5F : 0.9F));
        }
    }
}

TEST_CASE("a placed camera keeps the up axis upright and has the default lens") {
    PackSketch sketch;
    sketch.flatCamera();
    sketch.writer.add(pack::Environment{.up = {0, 0, 1}});
    const pack::Pack pack = sketch.open();
    Shot shot{.eye = glm::vec3(-10, 0, 0), .lookAt = glm::vec3(0)};
    CHECK(projectedBy(firstViewOf(pack, shot), {0, 0, 4.14214F}).y == Approx(1));  // 10 tan 22.5 degrees
    shot.horizontalFieldOfView = 90;
    CHECK(projectedBy(firstViewOf(pack, shot), {0, -10, 0}).x == Approx(1));
    shot.eye = glm::vec3(0, 0, 10);
    CHECK(projectedBy(firstViewOf(pack, shot), {5, 0, 0}).x == Approx(0.5));

    const Diagnostic missing = testing::thrownBy([&] { countsOf(pack, {.camera = "flet"}); });
    CHECK(missing.code == "ref/camera");
    CHECK(testing::contains(missing.hint, "flat"));
}

TEST_CASE("a tracking camera faces a target that comes later") {
    PackSketch sketch;
    sketch.flatCamera();
    const pack::Index target = sketch.node({{3, 0, 0}}, sketch.node({{4, 1, 0}}));
    sketch.writer.all<pack::Node>()[0].trackTarget = target;
    const glm::vec3 point = projectedBy(firstViewOf(sketch.open(), {}), {7, 1, 0});
    CHECK(glm::length(glm::vec2(point)) < 1e-5F);
}

TEST_CASE("a frame is the same on any thread count") {
    PackSketch sketch = testing::everyFeature();
    const pack::Pack pack = sketch.open();
    const auto uploaded = [&](unsigned threads) {
        setThreadCount(threads);
        Stage stage(pack, {});
        const Frame frame = stage.frame({.time = 1});
        Bytes bytes(frame.dynamicSize);
        copyUploads(frame, bytes.data());
        return bytes;
    };
    CHECK((uploaded(1) == uploaded(4)));
}

TEST_CASE("a pack that opens can be drawn whatever its values") {
    const auto outcome = testing::parseDamaged(testing::everyFeature().writer.finishWhole(), [](const Blob& bytes) {
        countsOf({testing::resealed(bytes), "x.pack"});
    });
    CHECK(outcome.mutationsAccepted > 100);
    CHECK(outcome.mutationsRefused > 100);
}

}  // namespace
}  // namespace ogrecook::runtime
