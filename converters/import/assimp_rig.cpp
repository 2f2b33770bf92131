#include "converters/import/assimp_rig.h"

#include <glm/glm.hpp>
#include <map>

#include "converters/import/channel.h"
#include "converters/import/clips.h"
#include "converters/import/names.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

using Role = RigNode::Role;
using ogrecook::fromAssimp;

Matrix fromAssimp(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1, 0}, {m.a2, m.b2, m.c2, 0}, {m.a3, m.b3, m.c3, 0}, {m.a4, m.b4, m.c4, 1}};
}
glm::dquat fromAssimp(const aiQuaternion& q) { return glm::normalize(glm::dquat(q.w, q.x, q.y, q.z)); }

Matrix offsetOf(const AssimpInstance& instance, size_t bone) {
    return fromAssimp(instance.mesh->mBones[bone]->mOffsetMatrix);
}

template <class Key, class T>
Channel<T> channelOf(const Key* keys, size_t count, double rate, const T& still) {
    std::vector<typename Channel<T>::Key> converted;
    converted.reserve(count);
    for (const Key& key : std::span(keys, count)) {
        if (std::isfinite(key.mTime)) converted.push_back({key.mTime / rate, fromAssimp(key.mValue)});
    }
    return {std::move(converted), still};
}

Motion motionOf(const aiNodeAnim& source, size_t node, const Placement& rest, double rate) {
    auto position = channelOf(source.mPositionKeys, source.mNumPositionKeys, rate, rest.position);
    auto rotation = channelOf(source.mRotationKeys, source.mNumRotationKeys, rate, rest.rotation);
    auto scale = channelOf(source.mScalingKeys, source.mNumScalingKeys, rate, rest.scale);
    Motion motion{.node = node, .curves = false};
    position.appendTimes(motion.times);
    rotation.appendTimes(motion.times);
    scale.appendTimes(motion.times);
    motion.localAt = [position = std::move(position), rotation = std::move(rotation),
                      scale = std::move(scale)](double time) {
        return toMatrix({position.at(time), rotation.at(time), scale.at(time)});
    };
    return motion;
}

// Assimp turns most Z-up formats at their root node, but not SMD, and it only reports an FBX file's up axis.
Matrix axesOf(const aiScene& scene, std::string_view file, bool keepAxes) {
    constexpr int32_t kAxisZ = 2;
    const Matrix root = toMatrix({{}, toPlacement(fromAssimp(scene.mRootNode->mTransformation)).rotation});
    const bool isTurned = nearlyEqual(root, zUpToYUp());
    // glTF is Y-up by definition, so a turn there is the artist's.
    if (keepAxes) return isTurned && !extensionOf(file).starts_with(".gl") ? glm::transpose(zUpToYUp()) : Matrix(1);
    if (extensionOf(file) == ".smd") return zUpToYUp();
    int32_t up = 0;
    return !isTurned && scene.mMetaData && scene.mMetaData->Get("UpAxis", up) && up == kAxisZ ? zUpToYUp() : Matrix(1);
}

class AssimpRigBuilder {
public:
    AssimpRigBuilder(const aiScene& scene, const std::string& file) : scene_(scene) { built_.rig.file = file; }

    AssimpRig build(const Matrix& axes) {
        addNodes(axes);
        bindSkins();
        const std::vector<Matrix> pose = bindPose(built_.rig);
        for (AssimpInstance& instance : built_.instances) {
            if (instance.joints.empty()) instance.toWorld = pose[instance.node];
        }
        markAttachments();
        addTakes();
        return std::move(built_);
    }

private:
    // In depth-first order, so that parents come before their children.
    void addNodes(const Matrix& axes) {
        nodes().push_back({"world", std::nullopt, Role::Frame, axes});
        std::vector<std::pair<const aiNode*, size_t>> waiting{{scene_.mRootNode, 0}};
        while (!waiting.empty()) {
            const auto [node, parent] = waiting.back();
            waiting.pop_back();
            const size_t index = nodes().size();
            Matrix local = fromAssimp(node->mTransformation);
            if (!isInvertible(local)) local = toMatrix(withVolume(toPlacement(local)));
            nodes().push_back({toString(node->mName), parent, Role::Frame, local});
            nodeNamed_.emplace(nodes().back().name, index);
            for (const unsigned mesh : std::span(node->mMeshes, node->mNumMeshes)) {
                if (scene_.mMeshes[mesh]->mNumFaces > 0) built_.instances.push_back({scene_.mMeshes[mesh], index});
            }
            for (size_t child = node->mNumChildren; child-- > 0;) waiting.emplace_back(node->mChildren[child], index);
        }
    }

    std::optional<size_t> find(const aiString& name) const {
        const auto found = nodeNamed_.find(toString(name));
        return found == nodeNamed_.end() ? std::nullopt : std::optional(found->second);
    }

    void bindSkins() {
        // The skin that reaches nearest to the root goes first, and decides where the bind pose stands.
        std::multimap<size_t, AssimpInstance*> skins;
        for (AssimpInstance& instance : built_.instances) {
            size_t highest = SIZE_MAX;
            for (const aiBone* bone : std::span(instance.mesh->mBones, instance.mesh->mNumBones)) {
                const bool usable = isInvertible(offsetOf(instance, instance.joints.size()));
                instance.joints.push_back(usable ? find(bone->mName) : std::nullopt);
                highest = std::min(highest, instance.joints.back().value_or(SIZE_MAX));
            }
            if (highest == SIZE_MAX) instance.joints.clear();
            if (highest != SIZE_MAX) skins.emplace(highest, &instance);
        }
        for (const auto& [highest, instance] : skins) bindSkin(*instance, highest);
    }

    // Where its joints put the skin. If the file has them in some other pose than it was bound in, they disagree, and
    // its own node decides, unless that is to another scale: glTF lets it be anything.
    Matrix placeOfSkin(const AssimpInstance& instance, size_t highest) const {
        const std::vector<Matrix> pose = bindPose(built_.rig);
        const size_t highestBone = std::ranges::find(instance.joints, highest) - instance.joints.begin();
        const Matrix byJoint = pose[highest] * offsetOf(instance, highestBone);
        const double volumeRatio = glm::determinant(pose[instance.node]) / glm::determinant(byJoint);
        if (built_.rig.nodes[highest].bind || !(volumeRatio > 0.5 && volumeRatio < 2)) return byJoint;
        for (size_t bone = 0; bone < instance.joints.size(); ++bone) {
            const std::optional<size_t> joint = instance.joints[bone];
            if (joint && !nearlyEqual(pose[*joint] * offsetOf(instance, bone), byJoint)) return pose[instance.node];
        }
        return byJoint;
    }

    // A vertex ends at (joint's world) * (offset) * vertex. So it may be stored multiplied by any matrix, as long as
    // each joint is bound at that matrix * inverse(offset).
    void bindSkin(AssimpInstance& instance, size_t highest) {
        instance.toWorld = placeOfSkin(instance, highest);
        for (size_t bone = 0; bone < instance.joints.size(); ++bone) {
            std::optional<size_t>& joint = instance.joints[bone];
            if (!joint) continue;
            const Matrix bind = instance.toWorld * glm::inverse(offsetOf(instance, bone));
            if (nodes()[*joint].bind && !nearlyEqual(*nodes()[*joint].bind, bind)) {
                // Another skin has it bound elsewhere, and a bone has one bind pose only.
                nodes().push_back({nodes()[*joint].name, joint});
                joint = nodes().size() - 1;
            }
            nodes()[*joint].role = Role::Joint;
            if (!nodes()[*joint].bind) nodes()[*joint].bind = bind;
        }
    }

    // What hangs below a joint is worth a bone, to attach things to. So is everything in a file without meshes.
    void markAttachments() {
        for (RigNode& node : nodes()) {
            if (!node.parent || node.role != Role::Frame) continue;
            const bool isAnimationAlone = built_.instances.empty() && scene_.mNumAnimations > 0;
            if (isAnimationAlone || nodes()[*node.parent].role != Role::Frame) node.role = Role::Marker;
        }
    }

    void addTakes() {
        // Cameras and lights that move make no skeleton.
        std::vector<bool> matters(nodes().size());
        for (const AssimpInstance& instance : built_.instances) matters[instance.node] = true;
        for (size_t node = nodes().size(); node-- > 1;) {
            if (matters[node] || nodes()[node].role != Role::Frame)
                matters[node] = matters[*nodes()[node].parent] = true;
        }
        UniqueNames names;
        for (const aiAnimation* animation : std::span(scene_.mAnimations, scene_.mNumAnimations)) {
            const std::string name = readableName(toString(animation->mName));
            const double rate = ticksPerSecond(*animation);
            Take take{names.claim(name.empty() ? std::string(kDefaultClipName) : name),
                      std::max(0.0, animation->mDuration / rate)};
            for (const aiNodeAnim* channel : std::span(animation->mChannels, animation->mNumChannels)) {
                const std::optional<size_t> node = find(channel->mNodeName);
                if (!node || !matters[*node]) continue;
                take.motions.push_back(motionOf(*channel, *node, toPlacement(nodes()[*node].local), rate));
            }
            built_.rig.takes.push_back(std::move(take));
        }
    }

    std::vector<RigNode>& nodes() { return built_.rig.nodes; }

    const aiScene& scene_;
    AssimpRig built_;
    std::map<std::string, size_t> nodeNamed_;
};

}  // namespace

bool AssimpRig::needsSkeleton() const {
    return std::ranges::any_of(rig.nodes, [](const RigNode& node) { return node.role == Role::Joint; }) ||
           std::ranges::any_of(rig.takes, [](const Take& take) { return !take.motions.empty(); });
}

AssimpRig buildAssimpRig(const aiScene& scene, const std::string& file, bool keepAxes) {
    return AssimpRigBuilder(scene, file).build(axesOf(scene, file, keepAxes));
}

double ticksPerSecond(const aiAnimation& animation) {
    constexpr double kAssimpDefault = 25;
    return animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : kAssimpDefault;
}

}  // namespace ogrecook
