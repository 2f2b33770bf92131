#pragma once

#include "converters/import/bone_keys.h"
#include "converters/import/clips.h"
#include "converters/import/names.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

// Makes an OGRE skeleton that deforms vertices as a rig does.
//
// OGRE's bones do not multiply as matrices once scale or mirroring is involved. But only a bone's movement away from
// the bind pose reaches the vertices, and that is the same for any frame fixed to the node. So each bone is a frame of
// unit size, and the scale of the bind pose lives in the vertices alone.
class RigSkeleton {
public:
    RigSkeleton(const Rig& rig, const std::vector<Clip>& clips, Diagnostics& diagnostics);

    // The bone that carries what is fixed to a node. For what nothing carries, a bone that never moves is added, since
    // OGRE would tie a vertex without one to bone 0.
    uint16_t boneOf(std::optional<size_t> node);

    // Call once, after the last boneOf().
    Skeleton finish();

private:
    struct BoneFrame {
        size_t node = 0;
        Placement rest;
        // The bone's place within its parent bone is before * (the node's local matrix) * after.
        Matrix before{1};
        Matrix after{1};
        bool stretches = false;  // it or an ancestor is scaled unevenly over time
    };

    std::vector<bool> chooseBones() const;
    std::vector<bool> findStretching() const;
    void placeBones();
    uint16_t addBone(std::string_view name);
    SkeletalAnimation animate(const Clip& clip);
    void warnIfSkewed(uint16_t bone, const Motion& motion);

    const Rig& rig_;
    Diagnostics& diagnostics_;
    Skeleton skeleton_;
    UniqueNames names_;
    std::vector<BoneFrame> frames_;                  // by bone
    std::vector<std::optional<uint16_t>> carriers_;  // by node: its own bone, or its nearest ancestor's
    std::optional<uint16_t> staticBone_;
    KeyAllowance keyAllowance_ = kMostAddedKeys;
    bool warnedOfSkew_ = false;
};

}  // namespace ogrecook
