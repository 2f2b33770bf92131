#pragma once

#include <functional>
#include <map>
#include <set>

#include "formats/base/diagnostic.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

// Far past the 256 that a stock engine loads; it bounds the work of looking for cycles.
constexpr size_t kMostBones = 16384;

// Puts a valid skeleton together, for the binary and XML readers alike. A step that would make it invalid throws,
// at the place that the reader is at.
class SkeletonBuilder {
public:
    explicit SkeletonBuilder(std::function<Place()> currentPlace) : currentPlace_(std::move(currentPlace)) {}

    void addBone(Bone bone);
    uint16_t handleOf(std::string_view name) const;
    void setParent(uint16_t child, uint16_t parent);
    SkeletalAnimation& addAnimation(std::string name, float length);
    // Adds to the latest animation.
    BoneTrack& addTrack(uint16_t bone);

    // Bones come out in order of handle and keys in order of time, as the engine needs and keeps them.
    Skeleton finish();

    Skeleton skeleton;

private:
    Bone& boneWith(uint16_t handle);

    std::function<Place()> currentPlace_;
    std::vector<int> indexOfHandle_;
    std::map<std::string, uint16_t, std::less<>> handleOfName_;
    std::set<uint16_t> parents_;
    std::set<std::string> animationNames_;
    std::set<uint16_t> animatedBones_;
};

}  // namespace ogrecook
