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

Matrix offsetOf(const AssimpInstance& instance, size_t bone) { return instance.mesh->bones[bone].offset; }

template <class T>
Channel<T> channelOf(const AssimpCurve& curve, const T& still) {
    std::vector<typename Channel<T>::Key> keys(curve.seconds.size());
    for (size_t key = 0; key < keys.size(); ++key) {
        const float* values = &curve.values[key * curve.width()];
        if constexpr (std::is_same_v<T, glm::dquat>) {
            keys[key] = {curve.seconds[key], glm::normalize(T(values[3], values[0], values[1], values[2]))};
        } else {
            keys[key] = {curve.seconds[key], T(values[0], values[1], values[2])};
        }
    }
    return {std::move(keys), still};
}

Motion motionOf(const AssimpNodeTrack& track, size_t node, const Placement& rest) {
    auto position = channelOf(track.position, rest.position);
    auto rotation = channelOf(track.rotation, rest.rotation);
    auto scale = channelOf(track.scale, rest.scale);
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
Matrix axesOf(const AssimpScene& scene, std::string_view file, bool keepAxes) {
    const Matrix root = toMatrix({{}, toPlacement(scene.nodes.front().local).rotation});
    const bool isTurned = nearlyEqual(root, zUpToYUp());
    // glTF is Y-up by definition, so a turn there is the artist's.
    if (keepAxes) return isTurned && !extensionOf(file).starts_with(".gl") ? glm::transpose(zUpToYUp()) : Matrix(1);
    if (extensionOf(file) == ".smd") return zUpToYUp();
    return !isTurned && scene.saysZIsUp ? zUpToYUp() : Matrix(1);
}

class AssimpRigBuilder {
public:
    AssimpRigBuilder(const AssimpScene& scene, const std::string& file) : scene_(scene) { built_.rig.file = file; }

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
    // The scene's nodes follow one that turns the axes.
    void addNodes(const Matrix& axes) {
        nodes().push_back({"world", std::nullopt, Role::Frame, axes});
        for (const AssimpNode& node : scene_.nodes) {
            const size_t index = nodes().size();
            Matrix local = node.local;
            if (!isInvertible(local)) local = toMatrix(withVolume(toPlacement(local)));
            nodes().push_back({node.name, node.parent + 1, Role::Frame, local});
            nodeNamed_.emplace(node.name, index);
            for (const uint32_t mesh : node.meshes) {
                if (!scene_.meshes[mesh].indices.empty()) built_.instances.push_back({&scene_.meshes[mesh], index});
            }
        }
    }

    std::optional<size_t> find(const std::string& name) const {
        const auto found = nodeNamed_.find(name);
        return found == nodeNamed_.end() ? std::nullopt : std::optional(found->second);
    }

    void bindSkins() {
        // The skin that reaches nearest to the root goes first, and decides where the bind pose stands.
        std::multimap<size_t, AssimpInstance*> skins;
        for (AssimpInstance& instance : built_.instances) {
            size_t highest = SIZE_MAX;
            for (const AssimpBone& bone : instance.mesh->bones) {
                const bool usable = isInvertible(offsetOf(instance, instance.joints.size()));
                instance.joints.push_back(usable ? find(bone.node) : std::nullopt);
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
            const bool isAnimationAlone = built_.instances.empty() && !scene_.animations.empty();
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
        for (const AssimpAnimation& animation : scene_.animations) {
            const std::string name = readableName(animation.name);
            Take take{names.claim(name.empty() ? std::string(kDefaultClipName) : name), animation.seconds};
            for (const AssimpNodeTrack& track : animation.nodeTracks) {
                const std::optional<size_t> node = find(track.node);
                if (!node || !matters[*node]) continue;
                take.motions.push_back(motionOf(track, *node, toPlacement(nodes()[*node].local)));
            }
            built_.rig.takes.push_back(std::move(take));
        }
    }

    std::vector<RigNode>& nodes() { return built_.rig.nodes; }

    const AssimpScene& scene_;
    AssimpRig built_;
    std::map<std::string, size_t> nodeNamed_;
};

}  // namespace

bool AssimpRig::needsSkeleton() const {
    return std::ranges::any_of(rig.nodes, [](const RigNode& node) { return node.role == Role::Joint; }) ||
           std::ranges::any_of(rig.takes, [](const Take& take) { return !take.motions.empty(); });
}

AssimpRig buildAssimpRig(const AssimpScene& scene, const std::string& file, bool keepAxes) {
    return AssimpRigBuilder(scene, file).build(axesOf(scene, file, keepAxes));
}

}  // namespace ogrecook
