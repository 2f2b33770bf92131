#include <cassert>

#include "formats/serializer/chunks.h"
#include "formats/skeleton/skeleton_chunks.h"
#include "formats/skeleton/skeleton_file.h"

namespace ogrecook {
namespace {

size_t scaleSize(const Vec3& scale) { return scale == Vec3(1) ? 0 : sizeof scale; }

void writeBone(ChunkWriter& out, const Bone& bone) {
    out.header(SkeletonChunk::Bone, kUnscaledBoneSize + scaleSize(bone.scale));
    out.writeLine(bone.name);
    out.write(bone.handle);
    out.write(bone.position);
    out.write(bone.orientation);
    if (scaleSize(bone.scale) > 0) out.write(bone.scale);
}

void writeBoneTrack(ChunkWriter& out, const BoneTrack& track) {
    out.write(track.bone);
    for (const BoneKey& key : track.keys) {
        out.header(SkeletonChunk::Key, kUnscaledKeySize + scaleSize(key.scale));
        out.write(key.time);
        out.write(key.rotation);
        out.write(key.translation);
        if (scaleSize(key.scale) > 0) out.write(key.scale);
    }
}

void writeSkeletalAnimation(ChunkWriter& out, const SkeletalAnimation& animation) {
    out.writeLine(animation.name);
    out.write(animation.length);
    if (animation.base) out.chunk(SkeletonChunk::BaseKey, [&] { out.writeBaseKey(*animation.base); });
    for (const BoneTrack& track : animation.tracks)
        out.chunk(SkeletonChunk::Track, [&] { writeBoneTrack(out, track); });
}

}  // namespace

std::string_view toString(SkeletonVersion version) {
    switch (version) {
        case SkeletonVersion::V1_00: return "v1.00";
        case SkeletonVersion::V1_10: return "v1.10";
        case SkeletonVersion::V1_80: break;
    }
    return "v1.80";
}

SkeletonVersion skeletonVersionFor(EngineVersion engine) {
    return engine >= EngineVersion{1, 8, 0} ? SkeletonVersion::V1_80 : SkeletonVersion::V1_10;
}

void writeSkeleton(const Skeleton& skeleton, ByteSink& sink, SkeletonVersion version, ByteOrder order) {
    assert(version > SkeletonVersion::V1_00);
    ChunkWriter out(sink, order, fmt::format("[Serializer_{}]", toString(version)));
    if (version == SkeletonVersion::V1_80) out.chunk(SkeletonChunk::BlendMode, [&] { out.write(skeleton.blendMode); });
    for (const Bone& bone : skeleton.bones) writeBone(out, bone);
    for (const Bone& bone : skeleton.bones) {
        if (!bone.parent) continue;
        out.header(SkeletonChunk::Parent, 2 * sizeof bone.handle);
        out.write(bone.handle);
        out.write(*bone.parent);
    }
    for (const SkeletalAnimation& animation : skeleton.animations) {
        out.chunk(SkeletonChunk::Animation, [&] { writeSkeletalAnimation(out, animation); });
    }
    for (const SkeletonLink& link : skeleton.links) {
        out.chunk(SkeletonChunk::Link, [&] {
            out.writeLine(link.skeleton);
            out.write(link.scale);
        });
    }
    out.flush();
}

}  // namespace ogrecook
