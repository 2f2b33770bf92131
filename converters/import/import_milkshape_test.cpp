#include <cmath>

#include "converters/geometry/streams.h"
#include "converters/import/clips.h"
#include "converters/import/import_fixture.h"
#include "formats/milkshape/document.h"
#include "testing/robustness.h"

namespace ogrecook {
namespace {

using testing::posesAs;

// A triangle with all its corners at (1, 0, 0), on one joint, with two seconds to move in.
struct MilkshapeFolder : testing::ImportFolder {
    milkshape::Document document{.vertices = {{{1, 0, 0}, {{{0, 1}}}}},
                                 .triangles = {{}},
                                 .groups = {{"body", {0}}},
                                 .joints = {{"root"}},
                                 .framesPerSecond = 10,
                                 .frameCount = 20};

    milkshape::Joint& root() { return document.joints[0]; }
    Model convert() { return importFile(write("model.ms3d", milkshape::writeBinary(document))); }
    std::string refusal() {
        return testing::thrownBy([&] { convert(); }).code;
    }
};

}  // namespace

TEST_CASE_FIXTURE(MilkshapeFolder, "Milkshape: a rotation key between two position keys is merged halfway") {
    root().positionKeys = {{0, {0, 0, 0}}, {1, {0, 4, 0}}};
    root().rotationKeys = {{0.5F, {0.1F, 0, 0}}};
    const SkeletalAnimation animation = convert().skeleton->animations.at(0);
    CHECK(animation.name == "default");
    CHECK(animation.length == 2);
    CHECK(animation.tracks.at(0).keys.at(1).time == 0.5F);
    CHECK(animation.tracks.at(0).keys.at(1).translation == Vec3(0, 2, 0));
}

TEST_CASE_FIXTURE(MilkshapeFolder, "Milkshape: a short track holds its ends, so that OGRE has nothing to wrap") {
    root().positionKeys = {{0.5F, {0, 1, 0}}, {1, {0, 4, 0}}};
    const Model model = convert();
    const std::vector<BoneKey>& keys = model.skeleton->animations.at(0).tracks.at(0).keys;
    CHECK(keys.front() == BoneKey{.time = 0, .translation = {0, 1, 0}});
    CHECK(keys.back() == BoneKey{.time = 2, .translation = {0, 4, 0}});
}

TEST_CASE_FIXTURE(MilkshapeFolder, "Milkshape: a wide turn is played at an even speed") {
    root().rotationKeys = {{0, {0, 0, 0}}, {2, {0, 0, 3}}};
    const Model model = convert();
    for (const float time : {0.1F, 0.42F, 1.0F, 1.57F}) {
        CHECK(posesAs(model, time, {{std::cos(time * 1.5F), std::sin(time * 1.5F), 0}}, 1.1e-4F));
    }
}

TEST_CASE_FIXTURE(MilkshapeFolder, "Milkshape: a rotated root that skins nothing is kept, and keys move within it") {
    // The parent comes later in the file. About X, then Z: its own X is the world's Y.
    document.joints = {{.name = "tip", .parent = "root", .positionKeys = {{0, {0, 0, 0}}, {2, {5, 0, 0}}}},
                       {.name = "root", .position = {7, 0, 0}, .rotation = {kPi / 2, 0, kPi / 2}}};
    const Model model = convert();
    REQUIRE(model.skeleton->bones.size() == 2);
    CHECK(model.skeleton->bones[0].parent == 1);
    CHECK(posesAs(model, 0, {{1, 0, 0}}));
    CHECK(posesAs(model, 2, {{1, 5, 0}}));
    document.joints[1].parent = "tip";
    CHECK(refusal() == "import/cycle");
}

TEST_CASE_FIXTURE(MilkshapeFolder, "Milkshape: weights blend, and a vertex without a joint stands still") {
    document.joints.push_back({.name = "H\xFC"
                                       "fte",
                               .positionKeys = {{0, {0, 10, 0}}}});
    document.vertices = {{{1, 0, 0}, {{{0, 0.7F}, {1, 0.3F}}}}, {{2, 0, 0}, {{{1, 1}}}}, {{3, 0, 0}}};
    document.triangles[0].vertices = {0, 1, 2};
    root().positionKeys = {{0, {0, 0, 10}}};
    const Model model = convert();
    CHECK(posesAs(model, 1, {{1, 3, 7}, {2, 10, 0}, {3, 0, 0}}));
    CHECK(model.mesh->subMeshes[0].vertices->weights.size() == 4);
    CHECK(model.skeleton->bones.at(1).name == "Hüfte");
    CHECK(model.skeleton->bones.at(2).name == "static");
}

TEST_CASE_FIXTURE(MilkshapeFolder, "Milkshape: clips are cut by option and by split file, each starting at zero") {
    root().positionKeys = {{0, {0, 0, 0}}, {2, {0, 20, 0}}};
    options.clips = {parseClipOption("Walk=5-10")};
    options.splitFile = write("split.txt", "\xEF\xBB\xBF// frames\r\n11, 20, Run fast\r\n\r\n3,3,Stand");
    const Model model = convert();
    REQUIRE(model.skeleton->animations.size() == 3);
    CHECK(model.skeleton->animations[0].length == 0.5F);
    CHECK(posesAs(model, 0, {{1, 5, 0}}, 1e-4F, "Walk"));
    CHECK(posesAs(model, 0.4F, {{1, 15, 0}}, 1e-4F, "Run fast"));
    CHECK(posesAs(model, 0, {{1, 3, 0}}, 1e-4F, "Stand"));

    options.clips = {parseClipOption("Late=21-30")};
    CHECK(refusal() == "import/clip");
    write("split.txt", "1,2,A\n4-5 B\n");
    CHECK(testing::thrownBy([&] { convert(); }).place.line == 2);
    for (const char* wrong : {"Walk", "Walk=9-5", "=1-2", "Walk=1-nan"}) {
        CHECK(testing::thrownBy([&] { parseClipOption(wrong); }).fault == Fault::Usage);
    }
}

TEST_CASE("a split file is read as spreadsheets save it") {
    for (const char* text :
         {"4;9;Run fast\r\n;;\r\n", "4\t9\tRun fast\n", R"("4","9","Run fast",)", "4,\t9,\tRun fast"}) {
        const std::vector<ClipRange> ranges = parseSplitFile(text, "split.csv");
        REQUIRE(ranges.size() == 1);
        const auto& [name, first, last] = ranges[0];
        CHECK(fmt::format("{} {} {}", name, first, last) == "Run fast 4 9");
    }
}

TEST_CASE_FIXTURE(MilkshapeFolder, "Milkshape: a file at the format's limits keeps every triangle and its groups") {
    constexpr uint32_t kLimit = 65534;
    document = {.groups = {{"most"}, {"empty"}, {"last", {kLimit - 1}}}};
    for (uint32_t i = 0; i < kLimit; ++i) {
        document.vertices.push_back({{i, i % 2, 0}});
        document.triangles.push_back({{i, (i + 1) % kLimit, (i + 2) % kLimit}, {}, {Vec2(0), Vec2(1), Vec2(2)}});
        if (i + 1 < kLimit) document.groups[0].triangles.push_back(i);
    }
    const Mesh mesh = convert().mesh.value();
    REQUIRE(mesh.subMeshes.size() == 2);
    CHECK(mesh.subMeshNames()[1] == "last");
    CHECK(mesh.subMeshes[0].indices.values.size() == 3 * (kLimit - 1));
    CHECK(mesh.subMeshes[0].indices.needsWide());
    // The file's normals are all zero.
    CHECK(std::abs(readStream<Vec3>(*mesh.subMeshes[0].vertices, Semantic::Normal).at(0).z) == 1);
}

TEST_CASE_FIXTURE(MilkshapeFolder, "Milkshape: a damaged file is converted or refused") {
    root().rotationKeys = {{0, {0, 0, 0}}, {1, {0, 0, 1}}};
    const auto outcome = testing::parseDamaged(milkshape::writeBinary(document), [&](const Blob& file) {
        Job job;
        Resources resources(job, {});
        importModel({SourceFormat::MilkshapeBinary, "a.ms3d", file, "a"}, options, resources, job);
    });
    CHECK(outcome.mutationsAccepted > 0);
}

}  // namespace ogrecook
