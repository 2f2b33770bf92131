#include "converters/import/assimp_morphs.h"

#include <glm/glm.hpp>

#include "converters/import/channel.h"
#include "converters/import/names.h"
#include "converters/import/parts.h"

namespace ogrecook {
namespace {

// Without normals: OGRE 1.12 throws on drawing a mesh whose poses have them while no animation plays.
Pose poseOf(const aiAnimMesh& target, const AssimpInstance& instance) {
    const aiMesh& base = *instance.mesh;
    Pose pose;
    if (!target.mVertices || target.mNumVertices != base.mNumVertices) return pose;
    const glm::dmat3 linear(instance.toWorld);
    for (uint32_t vertex = 0; vertex < base.mNumVertices; ++vertex) {
        const Vec3 offset = linear * (fromAssimp(target.mVertices[vertex]) - fromAssimp(base.mVertices[vertex]));
        if (offset != Vec3(0) && isFinite(offset)) pose.offsets.push_back({vertex, offset});
    }
    return pose;
}

// Channels are named after a node, or by the FBX reader "mesh*index".
const aiMeshMorphAnim* findMorphChannel(const aiAnimation& animation, const std::string& node, const aiMesh& mesh) {
    for (const aiMeshMorphAnim* channel : std::span(animation.mMorphMeshChannels, animation.mNumMorphMeshChannels)) {
        const std::string name = toString(channel->mName);
        const std::string owner = name.substr(0, name.rfind('*'));
        if (name == node || owner == node || owner == toString(mesh.mName)) return channel;
    }
    return nullptr;
}

std::vector<PoseKey> poseKeysOf(const aiMeshMorphAnim& channel, double rate, const Clip& clip, size_t firstPose,
                                size_t poseCount) {
    std::vector<std::vector<Channel<double>::Key>> weights(poseCount);
    std::vector<double> times;
    for (const aiMeshMorphKey& key : std::span(channel.mKeys, channel.mNumKeys)) {
        if (!std::isfinite(key.mTime)) continue;
        times.push_back(key.mTime / rate);
        for (size_t i = 0; i < key.mNumValuesAndWeights; ++i) {
            if (key.mValues[i] < poseCount) weights[key.mValues[i]].push_back({times.back(), key.mWeights[i]});
        }
    }
    std::vector<PoseKey> keys;
    for (const double time : keyTimesIn(clip, times)) keys.push_back({static_cast<float>(time)});
    for (size_t pose = 0; pose < poseCount; ++pose) {
        const Channel<double> weight(std::move(weights[pose]), 0);
        for (PoseKey& key : keys) {
            const auto influence = static_cast<float>(weight.at(clip.start + key.time));
            if (std::isnormal(influence))
                key.influences.push_back({static_cast<uint16_t>(firstPose + pose), influence});
        }
    }
    return keys;
}

}  // namespace

void addMorphTargets(const aiScene& scene, const AssimpRig& built, const std::vector<Clip>& clips, Mesh& mesh) {
    UniqueNames names;
    for (const Clip& clip : clips) mesh.animations.push_back({clip.name, static_cast<float>(clip.end - clip.start)});
    for (size_t index = 0; index < built.instances.size(); ++index) {
        const AssimpInstance& instance = built.instances[index];
        const std::span targets(instance.mesh->mAnimMeshes, instance.mesh->mNumAnimMeshes);
        if (targets.empty()) continue;
        const size_t firstPose = mesh.poses.size();
        if (firstPose + targets.size() > UINT16_MAX) {
            fail("import/too-large", {built.rig.file}, fmt::format("a mesh holds at most {} poses", UINT16_MAX));
        }
        const auto handle = static_cast<uint16_t>(index + 1);
        for (const aiAnimMesh* target : targets) {
            Pose& pose = mesh.poses.emplace_back(poseOf(*target, instance));
            const std::string name = readableName(toString(target->mName));
            pose.name = names.claim(name.empty() ? fmt::format("pose{}", mesh.poses.size() - 1) : name);
            pose.target = handle;
        }
        for (size_t i = 0; i < clips.size(); ++i) {
            const aiAnimation& animation = *scene.mAnimations[clips[i].take];
            const auto* channel = findMorphChannel(animation, built.rig.nodes[instance.node].name, *instance.mesh);
            if (!channel) continue;
            mesh.animations[i].tracks.push_back(
                {.kind = VertexTrack::Kind::Pose,
                 .target = handle,
                 .poseKeys = poseKeysOf(*channel, ticksPerSecond(animation), clips[i], firstPose, targets.size())});
        }
    }
    std::erase_if(mesh.animations, [](const VertexAnimation& animation) { return animation.tracks.empty(); });
}

}  // namespace ogrecook
