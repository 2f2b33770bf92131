#include "converters/import/assimp_morphs.h"

#include <glm/glm.hpp>

#include "converters/import/channel.h"
#include "converters/import/names.h"
#include "converters/import/parts.h"

namespace ogrecook {
namespace {

// Without normals: OGRE 1.12 throws on drawing a mesh whose poses have them while no animation plays.
Pose poseOf(const AssimpMorphTarget& target, const AssimpInstance& instance) {
    Pose pose;
    const glm::dmat3 linear(instance.toWorld);
    for (uint32_t vertex = 0; vertex < target.positions.size(); ++vertex) {
        const Vec3 offset =
            linear * (glm::dvec3(target.positions[vertex]) - glm::dvec3(instance.mesh->positions[vertex]));
        if (offset != Vec3(0) && isFinite(offset)) pose.offsets.push_back({vertex, offset});
    }
    return pose;
}

const AssimpCurve* findMorphWeights(const AssimpAnimation& animation, const std::string& node, const AssimpMesh& mesh) {
    for (const AssimpMorphTrack& track : animation.morphTracks) {
        const std::string owner = track.owner.substr(0, track.owner.rfind('*'));
        if (track.owner == node || owner == node) return &track.weights;
    }
    for (const AssimpMorphTrack& track : animation.morphTracks) {
        if (track.owner.substr(0, track.owner.rfind('*')) == mesh.name) return &track.weights;
    }
    return nullptr;
}

std::vector<PoseKey> poseKeysOf(const AssimpCurve& curve, const Clip& clip, size_t firstPose, size_t poseCount) {
    std::vector<PoseKey> keys;
    for (const double time : keyTimesIn(clip, curve.seconds)) keys.push_back({static_cast<float>(time)});
    for (size_t pose = 0; pose < std::min(poseCount, curve.width()); ++pose) {
        std::vector<Channel<double>::Key> weights(curve.seconds.size());
        for (size_t i = 0; i < weights.size(); ++i)
            weights[i] = {curve.seconds[i], curve.values[i * curve.width() + pose]};
        const Channel<double> weight(std::move(weights), 0);
        for (PoseKey& key : keys) {
            const auto influence = static_cast<float>(weight.at(clip.start + key.time));
            if (std::isnormal(influence))
                key.influences.push_back({static_cast<uint16_t>(firstPose + pose), influence});
        }
    }
    return keys;
}

}  // namespace

void addMorphTargets(const AssimpScene& scene, const AssimpRig& built, const std::vector<Clip>& clips, Mesh& mesh) {
    UniqueNames names;
    for (const Clip& clip : clips) mesh.animations.push_back({clip.name, static_cast<float>(clip.end - clip.start)});
    for (size_t index = 0; index < built.instances.size(); ++index) {
        const AssimpInstance& instance = built.instances[index];
        const std::vector<AssimpMorphTarget>& targets = instance.mesh->morphTargets;
        if (targets.empty()) continue;
        const size_t firstPose = mesh.poses.size();
        if (firstPose + targets.size() > UINT16_MAX) {
            fail("import/too-large", {built.rig.file}, fmt::format("a mesh holds at most {} poses", UINT16_MAX));
        }
        const auto handle = static_cast<uint16_t>(index + 1);
        for (const AssimpMorphTarget& target : targets) {
            Pose& pose = mesh.poses.emplace_back(poseOf(target, instance));
            const std::string name = readableName(target.name);
            pose.name = names.claim(name.empty() ? fmt::format("pose{}", mesh.poses.size() - 1) : name);
            pose.target = handle;
        }
        for (size_t i = 0; i < clips.size(); ++i) {
            const AssimpCurve* weights =
                findMorphWeights(scene.animations[clips[i].take], built.rig.nodes[instance.node].name, *instance.mesh);
            if (!weights) continue;
            mesh.animations[i].tracks.push_back(
                {.kind = VertexTrack::Kind::Pose,
                 .target = handle,
                 .poseKeys = poseKeysOf(*weights, clips[i], firstPose, targets.size())});
        }
    }
    std::erase_if(mesh.animations, [](const VertexAnimation& animation) { return animation.tracks.empty(); });
}

}  // namespace ogrecook
