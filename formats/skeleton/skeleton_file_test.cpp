#include "formats/skeleton/skeleton_file.h"

#include <cmath>

#include "formats/serializer/chunks.h"
#include "formats/skeleton/skeleton_chunks.h"
#include "testing/robustness.h"
#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using testing::sampleSkeleton;
using testing::skeletonBytes;

Skeleton reread(const Blob& bytes) {
    Diagnostics diagnostics;
    return readSkeleton(bytes.bytes(), "test.skeleton", diagnostics).skeleton;
}

std::string refusalAfter(const std::function<void(Skeleton&)>& damage) {
    Skeleton skeleton = sampleSkeleton();
    damage(skeleton);
    return testing::thrownBy([&] { reread(skeletonBytes(skeleton)); }).code;
}

}  // namespace

TEST_CASE("a skeleton survives whole, in either byte order") {
    for (const ByteOrder order : {ByteOrder::Little, ByteOrder::Big}) {
        CHECK(reread(skeletonBytes(sampleSkeleton(), SkeletonVersion::V1_80, order)) == sampleSkeleton());
    }
    const Skeleton large = testing::animatedSkeleton(300, 1, 2);
    CHECK(reread(skeletonBytes(large, SkeletonVersion::V1_10)) == large);
}

TEST_CASE("the bones of v1.00 get names") {
    MemorySink sink;
    ChunkWriter out(sink, ByteOrder::Little, "[Serializer_v1.00]");
    out.chunk(SkeletonChunk::Bone, [&] {
        out.write<uint16_t>(0);
        out.write(std::array{1.0F, 2.0F, 3.0F, 0.0F, 0.0F, 0.0F, 1.0F});
    });
    out.flush();
    CHECK(reread(Blob::from(sink.bytes)).bones.at(0) == Bone{"Bone0", 0, std::nullopt, {1, 2, 3}});
}

TEST_CASE("keys come out in order of time") {
    Skeleton skeleton = sampleSkeleton();
    std::swap(skeleton.animations[0].tracks[0].keys[0], skeleton.animations[0].tracks[0].keys[2]);
    CHECK(reread(skeletonBytes(skeleton)) == sampleSkeleton());
}

TEST_CASE("a bad skeleton is refused with the cause") {
    CHECK(refusalAfter([](Skeleton& s) { s.bones[0].parent = 2; }) == "skeleton/cycle");
    CHECK(refusalAfter([](Skeleton& s) { s.bones[0].parent = 0; }) == "skeleton/cycle");
    CHECK(refusalAfter([](Skeleton& s) { s.bones[1].parent = 7; }) == "skeleton/unknown-bone");
    CHECK(refusalAfter([](Skeleton& s) { s.bones[2].name = s.bones[1].name; }) == "skeleton/duplicate-bone");
    CHECK(refusalAfter([](Skeleton& s) { s.animations[0].tracks[0].bone = 9; }) == "skeleton/unknown-bone");
    CHECK(refusalAfter([](Skeleton& s) { s.animations[0].tracks[0].keys[1].translation.y = NAN; }) ==
          "skeleton/not-a-number");
}

TEST_CASE("a skeleton cut between two keys is truncated") {
    const Blob whole = skeletonBytes(testing::animatedSkeleton(2, 1, 5));
    const Blob cut = whole.slice(0, whole.size() - kChunkHeaderSize - kUnscaledKeySize);
    CHECK(testing::thrownBy([&] { reread(cut); }).code == "file/truncated");
}

TEST_CASE("no damage to a skeleton is fatal") {
    const testing::DamageOutcome outcome = testing::parseDamaged(skeletonBytes(sampleSkeleton()).bytes(), reread);
    CHECK(outcome.truncationsRefused > 50 * outcome.truncationsAccepted);
}

}  // namespace ogrecook
