#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/base/math.h"
#include "formats/serializer/base_key.h"

namespace ogrecook {

struct Bone {
    std::string name;
    uint16_t handle = 0;             // what weights and tracks call it; handles may have gaps
    std::optional<uint16_t> parent;  // a handle
    Vec3 position{0};
    Quat orientation{1, 0, 0, 0};
    Vec3 scale{1};

    bool operator==(const Bone&) const = default;
};

// Relative to the bone's rest pose: the translation is added in the parent's space, the rotation multiplies the rest
// orientation from the right, and the scale multiplies the rest scale.
struct BoneKey {
    float time = 0;
    Quat rotation{1, 0, 0, 0};
    Vec3 translation{0};
    Vec3 scale{1};

    bool operator==(const BoneKey&) const = default;
};

struct BoneTrack {
    uint16_t bone = 0;  // a handle
    std::vector<BoneKey> keys;

    bool operator==(const BoneTrack&) const = default;
};

struct SkeletalAnimation {
    std::string name;
    float length = 0;
    std::optional<BaseKey> base;
    std::vector<BoneTrack> tracks;

    bool operator==(const SkeletalAnimation&) const = default;
};

// Another skeleton whose animations this one may play.
struct SkeletonLink {
    std::string skeleton;
    float scale = 1;

    bool operator==(const SkeletonLink&) const = default;
};

enum class SkeletonBlendMode : uint16_t { Average = 0, Cumulative = 1 };

struct Skeleton {
    SkeletonBlendMode blendMode = SkeletonBlendMode::Average;
    std::vector<Bone> bones;  // in order of handle, which need not put parents first
    std::vector<SkeletalAnimation> animations;
    std::vector<SkeletonLink> links;

    bool operator==(const Skeleton&) const = default;
};

}  // namespace ogrecook
