#include <cmath>

#include "formats/serializer/chunks.h"
#include "formats/skeleton/skeleton_builder.h"
#include "formats/skeleton/skeleton_chunks.h"
#include "formats/skeleton/skeleton_file.h"

namespace ogrecook {
namespace {

SkeletonVersion skeletonVersionOf(ByteSpan bytes, std::string_view file) {
    using enum SkeletonVersion;
    if (!isSkeletonFile(bytes))
        fail("skeleton/not-a-skeleton", Place::atByte(file, 0), "this is not a binary OGRE skeleton");
    const std::string_view line = serializerVersion(bytes);
    for (const SkeletonVersion version : {V1_00, V1_10, V1_80}) {
        if (line.starts_with(fmt::format("[Serializer_{}]", toString(version)))) return version;
    }
    fail("skeleton/unknown-version", Place::atByte(file, 2),
         fmt::format("the skeleton's version, {}, is unknown", line), "ogrecook reads v1.00, v1.10 and v1.80");
}

void requireFinite(const ChunkReader& reader, const Vec3& position, const Quat& rotation, const Vec3& scale) {
    float sum = 0 * rotation.w;  // zero times infinity is NaN too
    for (int axis = 0; axis < 3; ++axis) sum += 0 * position[axis] + 0 * rotation[axis] + 0 * scale[axis];
    if (std::isnan(sum)) reader.failChunk("skeleton/not-a-number", "a transform holds a value that is not a number");
}

Vec3 readOptionalScale(ChunkReader& reader, size_t unscaledSize) {
    return reader.chunkLength() > kChunkHeaderSize + unscaledSize ? reader.read<Vec3>() : Vec3(1);
}

Bone readBone(ChunkReader& reader, SkeletonVersion version) {
    reader.describe("a bone");
    Bone bone;
    if (version > SkeletonVersion::V1_00) bone.name = reader.readLine();
    bone.handle = reader.read<uint16_t>();
    if (version == SkeletonVersion::V1_00) bone.name = fmt::format("Bone{}", bone.handle);
    bone.position = reader.read<Vec3>();
    bone.orientation = reader.read<Quat>();
    bone.scale = readOptionalScale(reader, kUnscaledBoneSize);
    requireFinite(reader, bone.position, bone.orientation, bone.scale);
    return bone;
}

void readSkeletalAnimation(ChunkReader& reader, SkeletonBuilder& builder) {
    reader.requireWholeChunk("an animation");
    std::string name = reader.readLine();
    SkeletalAnimation& animation = builder.addAnimation(std::move(name), reader.readTime());
    if (reader.enter(SkeletonChunk::BaseKey)) animation.base = reader.readBaseKey();
    while (reader.enter(SkeletonChunk::Track)) {
        std::vector<BoneKey>& keys = builder.addTrack(reader.read<uint16_t>()).keys;
        while (reader.enter(SkeletonChunk::Key)) {
            const BoneKey key{reader.readTime(), reader.read<Quat>(), reader.read<Vec3>(),
                              readOptionalScale(reader, kUnscaledKeySize)};
            requireFinite(reader, key.translation, key.rotation, key.scale);
            keys.push_back(key);
        }
    }
}

SkeletonBlendMode readBlendMode(ChunkReader& reader) {
    const auto mode = reader.read<SkeletonBlendMode>();
    if (mode > SkeletonBlendMode::Cumulative) {
        reader.failChunk("skeleton/bad-blend-mode", fmt::format("blend mode {} is unknown", static_cast<int>(mode)));
    }
    return mode;
}

}  // namespace

bool isSkeletonFile(ByteSpan bytes) { return serializerVersion(bytes).starts_with("[Serializer_"); }

SkeletonFile readSkeleton(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics) {
    const SkeletonVersion version = skeletonVersionOf(bytes, file);
    ChunkReader reader(bytes, file);
    SkeletonBuilder builder([&] { return reader.placeAt(reader.chunkStart()); });
    do {
        reader.describe("a chunk");
        const uint16_t id = reader.enterAny();
        switch (static_cast<SkeletonChunk>(id)) {
            case SkeletonChunk::BlendMode: builder.skeleton.blendMode = readBlendMode(reader); break;
            case SkeletonChunk::Bone: builder.addBone(readBone(reader, version)); break;
            case SkeletonChunk::Animation: readSkeletalAnimation(reader, builder); break;
            case SkeletonChunk::Link:
                builder.skeleton.links.push_back({reader.readLine(), reader.read<float>()});
                break;
            case SkeletonChunk::Parent: {
                const auto child = reader.read<uint16_t>();
                builder.setParent(child, reader.read<uint16_t>());
                break;
            }
            default: reader.skipUnknownChunk(id, diagnostics);
        }
    } while (!reader.atEnd());
    return {builder.finish(), version, reader.order()};
}

}  // namespace ogrecook
