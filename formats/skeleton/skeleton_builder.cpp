#include "formats/skeleton/skeleton_builder.h"

#include <algorithm>

#include "formats/base/text.h"

namespace ogrecook {

void SkeletonBuilder::addBone(Bone bone) {
    if (bone.handle >= kMostBones) {
        fail("limit/bones", currentPlace_(),
             fmt::format("bone id {} is past the limit of {}", bone.handle, kMostBones - 1));
    }
    indexOfHandle_.resize(std::max<size_t>(indexOfHandle_.size(), bone.handle + 1), -1);
    if (indexOfHandle_[bone.handle] >= 0) {
        fail("skeleton/duplicate-bone", currentPlace_(), fmt::format("two bones have the id {}", bone.handle));
    }
    if (!handleOfName_.emplace(bone.name, bone.handle).second) {
        fail("skeleton/duplicate-bone", currentPlace_(), fmt::format("two bones are named '{}'", bone.name));
    }
    indexOfHandle_[bone.handle] = static_cast<int>(skeleton.bones.size());
    skeleton.bones.push_back(std::move(bone));
}

uint16_t SkeletonBuilder::handleOf(std::string_view name) const {
    if (const auto found = handleOfName_.find(name); found != handleOfName_.end()) return found->second;
    std::vector<std::string_view> names;
    for (const Bone& bone : skeleton.bones) names.emplace_back(bone.name);
    fail("skeleton/unknown-bone", currentPlace_(), fmt::format("no bone is named '{}'", name), didYouMean(name, names));
}

Bone& SkeletonBuilder::boneWith(uint16_t handle) {
    if (handle >= indexOfHandle_.size() || indexOfHandle_[handle] < 0) {
        fail("skeleton/unknown-bone", currentPlace_(), fmt::format("no bone has the id {}", handle));
    }
    return skeleton.bones[indexOfHandle_[handle]];
}

void SkeletonBuilder::setParent(uint16_t child, uint16_t parent) {
    Bone& bone = boneWith(child);
    if (bone.parent == parent) return;
    if (bone.parent) fail("skeleton/two-parents", currentPlace_(), fmt::format("bone '{}' has two parents", bone.name));
    parents_.insert(boneWith(parent).handle);
    // A bone without children closes no cycle, which spares a long chain the walk to its root.
    const bool hasChildren = parents_.contains(child);
    for (std::optional<uint16_t> above = parent; hasChildren && above; above = boneWith(*above).parent) {
        if (above != child) continue;
        fail("skeleton/cycle", currentPlace_(),
             fmt::format("the bones form a cycle: with '{}' as its parent, '{}' would be its own ancestor",
                         boneWith(parent).name, bone.name));
    }
    bone.parent = parent;
}

SkeletalAnimation& SkeletonBuilder::addAnimation(std::string name, float length) {
    if (!animationNames_.insert(name).second) {
        fail("skeleton/bad-animation", currentPlace_(), fmt::format("two animations are named '{}'", name));
    }
    animatedBones_.clear();
    return skeleton.animations.emplace_back(SkeletalAnimation{std::move(name), length});
}

BoneTrack& SkeletonBuilder::addTrack(uint16_t bone) {
    SkeletalAnimation& animation = skeleton.animations.back();
    const std::string& name = boneWith(bone).name;
    if (!animatedBones_.insert(bone).second) {
        fail("skeleton/bad-animation", currentPlace_(),
             fmt::format("animation '{}' has two tracks for bone '{}'", animation.name, name));
    }
    return animation.tracks.emplace_back(BoneTrack{bone});
}

Skeleton SkeletonBuilder::finish() {
    std::sort(skeleton.bones.begin(), skeleton.bones.end(),
              [](const Bone& a, const Bone& b) { return a.handle < b.handle; });
    const auto earlier = [](const BoneKey& a, const BoneKey& b) { return a.time < b.time; };
    for (SkeletalAnimation& animation : skeleton.animations) {
        for (auto& [bone, keys] : animation.tracks) {
            if (!std::is_sorted(keys.begin(), keys.end(), earlier)) std::stable_sort(keys.begin(), keys.end(), earlier);
        }
    }
    return std::move(skeleton);
}

}  // namespace ogrecook
