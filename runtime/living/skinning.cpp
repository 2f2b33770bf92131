#include "runtime/living/skinning.h"

#include <glm/ext/quaternion_common.hpp>
#include <glm/geometric.hpp>

#include "runtime/living/sampling.h"
#include "runtime/stage/space.h"

namespace ogrecook::runtime {
namespace {

constexpr float kUnitEnough = 1e-4F;

glm::mat4 blendedMatrix(std::span<const glm::mat4> matrices, const pack::VertexBones& skin) {
    glm::mat4 sum(0);
    for (std::size_t slot = 0; slot < pack::kBonesPerVertex && skin.weights[slot] != 0; ++slot) {
        const glm::mat4& matrix = matrices[skin.bones[slot]];
        for (int column = 0; column < 4; ++column) sum[column] += matrix[column] * skin.weights[slot];
    }
    return sum;
}

glm::vec4 turned(const glm::mat4& matrix, const glm::vec3& vector) {
    return matrix[0] * vector.x + matrix[1] * vector.y + matrix[2] * vector.z;
}

}  // namespace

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

[[gnu::flatten]] void skinVertices(std::span<const glm::mat4> matrices, std::span<const pack::VertexBones> bones,
                                   std::span<glm::vec3> positions, std::span<glm::vec3> normals) {
    for (std::size_t vertex = 0; vertex < bones.size(); ++vertex) {
        const pack::VertexBones& skin = bones[vertex];
        if (skin.weights[0] == 0) continue;
        const glm::mat4 matrix = skin.weights[1] == 0 ? matrices[skin.bones[0]] : blendedMatrix(matrices, skin);
        positions[vertex] = turned(matrix, positions[vertex]) + matrix[3];
        if (normals.empty()) continue;
        const glm::vec3 normal = turned(matrix, normals[vertex]);
        const float squared = glm::dot(normal, normal);
        // Only blending and scaling change a normal's length, and the square root costs more than all the rest.
        normals[vertex] = std::abs(squared - 1) < kUnitEnough ? normal : unitOrZero(normal);
    }
}

}  // namespace ogrecook::runtime
