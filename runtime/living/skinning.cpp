#include "runtime/living/skinning.h"

#include <glm/ext/quaternion_common.hpp>
#include <glm/geometric.hpp>

#include "runtime/living/sampling.h"
#include "runtime/stage/space.h"

namespace ogrecook::runtime {

std::vector<pack::Transform> poseSkeleton(const pack::Pack& pack, const pack::Skeleton& skeleton,
                                          std::span<const pack::Playback> playbacks, double time) {
    const auto bones = pack[skeleton.bones];
    std::vector<pack::Transform> pose;
    pose.reserve(bones.size());
    for (const pack::Bone& bone : bones) pose.push_back(bone.rest);

    float totalWeight = 0;
    for (const pack::Playback& playback : playbacks) {
        if (playback.clip - skeleton.clips.first < skeleton.clips.count) totalWeight += playback.weight;
    }
    applyPlaybacks(pack, playbacks, time, skeleton.cumulative || totalWeight <= 1 ? 1 : 1 / totalWeight, pose);

    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        const pack::Index parent = bones[bone].parent;
        if (parent == pack::kNone) continue;
        if (parent >= bone) pack.refuse("a bone comes before its parent");
        pose[bone] = compose(pose[parent], pose[bone]);
    }
    return pose;
}

std::vector<glm::mat4> skinningMatrices(std::span<const pack::Transform> rest, std::span<const pack::Transform> posed) {
    std::vector<glm::mat4> matrices;
    matrices.reserve(rest.size());
    for (std::size_t bone = 0; bone < rest.size(); ++bone) {
        // As in OGRE, a bone scales along the model's axes rather than its own.
        pack::Transform change{.rotation = posed[bone].rotation * glm::inverse(rest[bone].rotation),
                               .scale = posed[bone].scale / rest[bone].scale};
        change.position = posed[bone].position - change.rotation * (change.scale * rest[bone].position);
        matrices.push_back(matrixOf(change));
    }
    return matrices;
}

void skinVertices(std::span<const glm::mat4> matrices, std::span<const pack::VertexBones> bones,
                  std::span<glm::vec3> positions, std::span<glm::vec3> normals) {
    for (std::size_t vertex = 0; vertex < bones.size(); ++vertex) {
        const auto& [bone, weight] = bones[vertex];
        if (weight[0] == 0) continue;
        glm::mat4 matrix = matrices[bone[0]] * weight[0];
        for (std::size_t slot = 1; slot < pack::kBonesPerVertex && weight[slot] != 0; ++slot) {
            matrix += matrices[bone[slot]] * weight[slot];
        }
        const auto turned = [&](const glm::vec3& vector) {
            return matrix[0] * vector.x + matrix[1] * vector.y + matrix[2] * vector.z;
        };
        positions[vertex] = turned(positions[vertex]) + matrix[3];
        if (!normals.empty()) normals[vertex] = unitOrZero(turned(normals[vertex]));
    }
}

}  // namespace ogrecook::runtime
