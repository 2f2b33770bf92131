// Stripping, renaming, merging and thinning keys.

#include "converters/geometry/conditioned_test.h"
#include "converters/geometry/keys.h"
#include "converters/geometry/merge.h"
#include "testing/robustness.h"

namespace ogrecook {
namespace {

Model modelOfKeys(const std::vector<float>& heights) {
    BoneTrack track;
    for (const float height : heights)
        track.keys.push_back({.time = static_cast<float>(track.keys.size()), .translation = {0, height, 0}});
    return {.skeleton = Skeleton{.bones = {{"Root"}}, .animations = {{"Hop", 10, std::nullopt, {track}}}}};
}

std::vector<float> keyTimesOf(const Model& model) {
    std::vector<float> times;
    for (const BoneTrack& track : model.skeleton->animations[0].tracks) {
        for (const BoneKey& key : track.keys) times.push_back(key.time);
    }
    return times;
}

}  // namespace

TEST_CASE("a mesh taken apart and merged again is the same, in either order") {
    const Model whole = testing::livelySheet(3);
    const Conditioned posed(whole, "--strip-submesh=Morphed");
    const Conditioned morphed(whole, "--strip-submesh=posed");
    CHECK(!morphed.mesh->sharedVertices);
    CHECK(morphed.mesh->poses.empty());
    CHECK(morphed.mesh->names == std::vector<SubMeshName>{{0, "morphed"}});
    CHECK(differencesBetween(morphed, Conditioned(whole, "--strip-submesh=0")) == "");
    for (auto [merged, other] : {std::pair<Model, Model>{posed, morphed}, {morphed, posed}}) {
        Diagnostics diagnostics;
        mergeModel(merged, other, {}, diagnostics);
        CHECK(diagnostics.items().empty());
        CHECK(differencesBetween(whole, Conditioned(merged, "")) == "");
    }
}

TEST_CASE("merging refuses other bones, and keeps names apart") {
    Model model = testing::livelySheet(2);
    Diagnostics diagnostics;
    const auto refusalOf = [&](const Model& other) {
        return testing::thrownBy([&] { mergeModel(model, other, {}, diagnostics); }).code;
    };
    CHECK(refusalOf({testing::cube()}) == "merge/skeletons-differ");
    CHECK(refusalOf({.skeleton = testing::sampleSkeleton()}) == "merge/skeletons-differ");
    CHECK(refusalOf(Conditioned(model, "--strip=lods --rename-animation=Clip0=Other")) == "");
    CHECK(diagnostics.count("merge/lods-dropped") == 1);
    CHECK(model.mesh->subMeshNames()[2] == "posed.2");
    CHECK(model.skeleton->animations.back().name == "Other");
}

TEST_CASE("names are changed or stripped where they match, and noted where they do not") {
    const Model model = testing::livelySheet(2);
    const Conditioned renamed(
        model,
        "--rename-material=Sheet=Morphed --rename-material=Morphed=Sheet --skeleton-link=b.skeleton "
        "--rename-material=Absent=X --strip-animation=Ripple");
    CHECK(renamed.mesh->subMeshes[0].material == "Morphed");
    CHECK(renamed.mesh->subMeshes[1].material == "Sheet");
    CHECK(renamed.mesh->skeleton == "b.skeleton");
    CHECK(renamed.mesh->animations.empty());
    CHECK(renamed.said("edit/no-match") == "there is no material 'Absent' in it\n");
    CHECK(testing::thrownBy([] { return Conditioned(testing::cube(), "--strip-submesh=0"); }).code ==
          "edit/nothing-left");
    CHECK(testing::thrownBy([] { return Conditioned(testing::cube(), "--strip=normal"); }).hint ==
          "did you mean 'normals'?");
}

TEST_CASE("keys that interpolation reproduces are removed") {
    const Model hop = modelOfKeys({0, 1, 2.05F, 3, 2, 1, 1, 1});
    CHECK(keyTimesOf(Conditioned(hop, "--reduce-keys=0.1")) == std::vector<float>{0, 3, 5, 7});
    CHECK(keyTimesOf(Conditioned(hop, "--reduce-keys=0.01")) == std::vector<float>{0, 1, 2, 3, 5, 7});
    CHECK(keyTimesOf(Conditioned(modelOfKeys({0, 0, 0}), "--reduce-keys=0")).empty());

    Model sheet = testing::livelySheet(2);
    std::vector<PoseKey>& keys = sheet.mesh->animations[0].tracks[0].poseKeys;
    keys.insert(keys.begin() + 1, {0.5F, {{0, 0.625F}}});
    CHECK(Conditioned(sheet, "--reduce-keys=0").mesh->animations == testing::livelySheet(2).mesh->animations);
}

TEST_CASE("a run of equal keys keeps two at each end") {
    Model rest = modelOfKeys({0, 1, 1, 1, 1, 1, 1, 2});
    dropRepeatedKeys(*rest.skeleton);
    CHECK(keyTimesOf(rest) == std::vector<float>{0, 1, 2, 5, 6, 7});
}

TEST_CASE("whatever mesh the reader accepts can be conditioned and compared") {
    const std::string_view everything =
        "--normals=30 --tangents --lod=2 --optimize --edge-lists --extremes=2 --max-weights=2 "
        "--scale=-1,2,1 --recentre --pack-normals --arrange-buffers --reduce-keys=0.1";
    size_t accepted = 0;
    for (const Mesh& sound : {testing::sampleMesh(), *testing::livelySheet(2).mesh}) {
        testing::parseDamaged(testing::meshBytes(sound).bytes(), [&](const Blob& bytes) {
            Diagnostics ignored;
            const Model model{readMesh(bytes, "a.mesh", ignored).mesh};
            CHECK(differencesBetween(model, model) == "");
            CHECK(testing::thrownBy([&] { return Conditioned(model, everything); }).message == "");
            ++accepted;
        });
    }
    CHECK(accepted > 100);
}

TEST_CASE("odd meshes come through every step") {
    Mesh mesh =
        meshOfStreams({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .texCoords = {std::vector(3, Vec2(0))}}, {});
    SUBCASE("no indices") {}
    SUBCASE("part of a triangle") { mesh.subMeshes[0].indices.values = {0, 1}; }
    SUBCASE("no area") { mesh.subMeshes[0].indices.values = {1, 1, 1}; }
    SUBCASE("no vertices") { mesh.subMeshes[0].vertices = VertexData{}; }
    SUBCASE("no submeshes") { mesh.subMeshes.clear(); }
    for (const std::string_view words : {"--normals=30 --tangents", "--lod=2", "--lod-error=1",
                                         "--optimize --edge-lists", "--scale=-1 --ground --extremes=2"}) {
        CHECK_MESSAGE(Conditioned(mesh, words).mesh->subMeshes.size() == mesh.subMeshes.size(), words);
    }
}

TEST_CASE("extremes are vertices far apart") {
    const std::vector<Vec3> two = Conditioned(testing::cube(), "--extremes=2").mesh->subMeshes[0].extremes;
    CHECK(two == std::vector<Vec3>{Vec3(-1), Vec3(1)});
    CHECK(Conditioned(testing::cube(), "--extremes=20").mesh->subMeshes[0].extremes.size() == 8);
}

}  // namespace ogrecook
