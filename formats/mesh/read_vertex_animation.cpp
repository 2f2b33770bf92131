// Poses, and morph and pose animations, of a binary mesh.

#include "formats/mesh/mesh_reading.h"

namespace ogrecook {
namespace {

uint32_t targetVertexCount(const MeshReading& in, uint16_t target) {
    const VertexData* vertices = in.mesh.targetVertices(target);
    if (vertices == nullptr) in.reader.failChunk("mesh/no-vertices", missingTarget(target));
    return vertices->count;
}

Pose readPose(MeshReading& in) {
    ChunkReader& reader = in.reader;
    Pose pose{reader.readLine(), reader.read<uint16_t>(), in.traits().animatedNormals && reader.readBool()};
    const uint32_t vertexCount = targetVertexCount(in, pose.target);
    while (reader.enter(MeshChunk::PoseOffset)) {
        const PoseOffset offset{reader.read<uint32_t>(), reader.read<Vec3>(),
                                pose.hasNormals ? reader.read<Vec3>() : Vec3(0)};
        if (offset.vertex >= vertexCount) {
            reader.failChunk("mesh/index-out-of-range", outOfRange("a pose", "vertex", offset.vertex, vertexCount));
        }
        pose.offsets.push_back(offset);
    }
    return pose;
}

MorphKey readMorphKey(MeshReading& in, uint32_t vertexCount) {
    MorphKey key{.time = in.reader.readTime()};
    if (!in.traits().animatedNormals || !in.reader.readBool()) {
        key.positions = in.reader.readArray<Vec3>(vertexCount);
        return key;
    }
    for (const auto& [position, normal] : in.reader.readArray<std::array<Vec3, 2>>(vertexCount)) {
        key.positions.push_back(position);
        key.normals.push_back(normal);
    }
    return key;
}

PoseKey readPoseKey(MeshReading& in) {
    ChunkReader& reader = in.reader;
    PoseKey key{.time = reader.readTime()};
    while (reader.enter(MeshChunk::PoseInfluence)) {
        const PoseInfluence influence{reader.read<uint16_t>(), reader.read<float>()};
        if (influence.pose >= in.mesh.poses.size()) {
            reader.failChunk("mesh/index-out-of-range",
                             outOfRange("a key", "pose", influence.pose, in.mesh.poses.size()));
        }
        key.influences.push_back(influence);
    }
    return key;
}

VertexTrack readVertexTrack(MeshReading& in) {
    ChunkReader& reader = in.reader;
    VertexTrack track{reader.read<VertexTrack::Kind>(), reader.read<uint16_t>()};
    const uint32_t vertexCount = targetVertexCount(in, track.target);
    if (track.kind == VertexTrack::Kind::Morph) {
        while (reader.enter(MeshChunk::MorphKey)) track.morphKeys.push_back(readMorphKey(in, vertexCount));
    } else if (track.kind == VertexTrack::Kind::Pose) {
        while (reader.enter(MeshChunk::PoseKey)) track.poseKeys.push_back(readPoseKey(in));
    } else {
        reader.failChunk("mesh/bad-animation", fmt::format("track type {} is unknown", static_cast<int>(track.kind)));
    }
    sortKeys(track);
    return track;
}

}  // namespace

void readPoses(MeshReading& in) {
    in.reader.requireWholeChunk("the poses");
    while (in.reader.enter(MeshChunk::Pose)) in.mesh.poses.push_back(readPose(in));
}

void readVertexAnimations(MeshReading& in) {
    ChunkReader& reader = in.reader;
    const size_t start = reader.chunkStart();
    reader.requireWholeChunk("the animations");
    while (reader.enter(MeshChunk::Animation)) {
        VertexAnimation animation{reader.readLine(), reader.readTime()};
        if (reader.enter(MeshChunk::BaseKey)) animation.base = reader.readBaseKey();
        while (reader.enter(MeshChunk::Track)) animation.tracks.push_back(readVertexTrack(in));
        in.mesh.animations.push_back(std::move(animation));
    }
    if (const std::string problem = animationProblem(in.mesh); !problem.empty()) {
        fail("mesh/bad-animation", reader.placeAt(start), problem);
    }
}

}  // namespace ogrecook
