#include "converters/export/gltf_skin.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "converters/export/playback.h"
#include "converters/geometry/groups.h"

namespace ogrecook {
namespace {

// OGRE divides a bone's rest scale out again when it skins, and it never skews a child. All that the scale does is to
// move the bone's children, so joints have none and their positions take it in.
struct JointRest {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Vec3 parentScale{1};
    Vec3 worldScale{1};
    glm::dmat4 world{1};
    std::vector<size_t> children;
};

std::map<uint16_t, uint16_t> numberJoints(const Skeleton& skeleton) {
    std::map<uint16_t, uint16_t> joints;
    for (size_t joint = 0; joint < skeleton.bones.size(); ++joint) joints[skeleton.bones[joint].handle] = joint;
    return joints;
}

// The root comes last.
std::vector<JointRest> restOf(const Skeleton& skeleton) {
    const std::map<uint16_t, uint16_t> joints = numberJoints(skeleton);
    std::vector<JointRest> rests(skeleton.bones.size() + 1);
    for (size_t joint = 0; joint < skeleton.bones.size(); ++joint) {
        const std::optional<uint16_t> parent = skeleton.bones[joint].parent;
        (parent ? rests[joints.at(*parent)] : rests.back()).children.push_back(joint);
    }
    for (std::vector<size_t> waiting{rests.size() - 1}; !waiting.empty();) {
        const JointRest& parent = rests[waiting.back()];
        waiting.pop_back();
        for (const size_t joint : parent.children) {
            const Bone& bone = skeleton.bones[joint];
            JointRest& rest = rests[joint];
            rest.position = bone.position * parent.worldScale;
            rest.rotation = glm::normalize(bone.orientation);
            rest.parentScale = parent.worldScale;
            rest.worldScale = parent.worldScale * bone.scale;
            glm::dmat4 local = glm::mat4_cast(glm::normalize(glm::dquat(rest.rotation)));
            local[3] = {rest.position, 1};
            rest.world = parent.world * local;
            waiting.push_back(joint);
        }
    }
    return rests;
}

// Whether OGRE's scaling, which is along the model's axes, is not that along the joint's own.
bool scalesDifferently(const JointRest& rest, const BoneTrack& track) {
    constexpr float kTolerance = 1e-3F;
    const auto isUneven = [](const BoneKey& key) { return glm::distance(key.scale, Vec3(key.scale.x)) > kTolerance; };
    const glm::dvec3 diagonal(rest.world[0][0], rest.world[1][1], rest.world[2][2]);
    return glm::distance(glm::abs(diagonal), glm::dvec3(1)) > kTolerance && std::ranges::any_of(track.keys, isUneven);
}

void addTrack(const std::string& animation, size_t joint, const JointRest& rest, const std::vector<BoneKey>& keys,
              GltfDocument& document) {
    constexpr auto kUse = GltfDocument::Use::Other;
    std::vector<Vec3> positions;
    std::vector<Quat> rotations;
    std::vector<Vec3> scales;
    for (const BoneKey& key : keys) {
        positions.push_back(rest.position + key.translation * rest.parentScale);
        rotations.push_back(glm::normalize(rest.rotation * key.rotation));
        scales.push_back(key.scale);
    }
    const size_t times = document.addTimes(timesOf(keys));
    document.addChannel(animation, joint, "translation", times, document.addAccessor(positions, "VEC3", kUse));
    document.addChannel(animation, joint, "rotation", times, document.addAccessor(rotations, "VEC4", kUse));
    if (std::ranges::any_of(scales, [](const Vec3& scale) { return scale != Vec3(1); })) {
        document.addChannel(animation, joint, "scale", times, document.addAccessor(scales, "VEC3", kUse));
    }
}

}  // namespace

GltfSkin addGltfSkeleton(const ExportScene& scene, GltfDocument& document, Diagnostics& diagnostics) {
    const Skeleton& skeleton = *scene.skeleton;
    const std::vector<JointRest> rests = restOf(skeleton);
    GltfSkin skin{numberJoints(skeleton), static_cast<uint16_t>(skeleton.bones.size())};
    for (size_t joint = 0; joint < rests.size(); ++joint) {
        const JointRest& rest = rests[joint];
        const Quat& turn = rest.rotation;
        Value node =
            Value::object({{"name", joint == skin.root ? scene.name + ".skeleton" : skeleton.bones[joint].name},
                           {"translation", gltfNumbers(rest.position)},
                           {"rotation", gltfNumbers(Vec4(turn.x, turn.y, turn.z, turn.w))}});
        if (!rest.children.empty()) node.set("children", Value::arrayOf(rest.children));
        document.add("nodes", std::move(node));
    }

    std::optional<size_t> misScaled;
    for (const SkeletalAnimation& animation : skeleton.animations) {
        bool isEmpty = true;
        for (const BoneTrack& track : animation.tracks) {
            if (track.keys.empty()) continue;
            const size_t joint = skin.jointOfHandle.at(track.bone);
            addTrack(animation.name, joint, rests[joint], playedKeys(skeleton, animation, track), document);
            if (scalesDifferently(rests[joint], track)) misScaled = joint;
            isEmpty = false;
        }
        // A glTF animation needs a channel.
        if (isEmpty) addTrack(animation.name, 0, rests[0], playedKeys(skeleton, animation, {0, {{}}}), document);
    }
    if (misScaled) {
        diagnostics.warning(
            "export/uneven-scale", {scene.source},
            fmt::format("'{}' is scaled unevenly, which OGRE does along the model's axes and glTF along "
                        "the bone's",
                        skeleton.bones[*misScaled].name));
    }
    return skin;
}

void addGltfSkin(const Skeleton& skeleton, bool rootIsJoint, GltfDocument& document) {
    std::vector<Mat4> inverses;
    for (const JointRest& rest : restOf(skeleton)) {
        Mat4 inverse(glm::inverse(rest.world));
        inverse[3][3] = 1;
        inverses.push_back(inverse);
    }
    if (!rootIsJoint && inverses.size() > 1) inverses.pop_back();
    document.add(
        "skins",
        Value::object({{"joints", Value::arrayOf(countingUp(inverses.size()))},
                       {"inverseBindMatrices", document.addAccessor(inverses, "MAT4", GltfDocument::Use::Other)}}));
}

}  // namespace ogrecook
