#pragma once

// How OGRE 14 plays a track, where that is not how glTF would: an animation has a length of its own, may be relative
// to a base key, and blends rotations linearly.

#include <span>

#include "formats/skeleton/skeleton.h"

namespace ogrecook {

struct KeyBlend {
    float time = 0;
    size_t from = 0;
    size_t to = 0;
    float fraction = 0;
};

// One at the animation's start, at each key within it, and at its end. Key times must be sorted, and not none.
std::vector<KeyBlend> blendsOver(std::span<const float> keyTimes, float length);

template <class Key>
std::vector<float> timesOf(const std::vector<Key>& keys) {
    std::vector<float> times;
    times.reserve(keys.size());
    for (const Key& key : keys) times.push_back(key.time);
    return times;
}

// Keys that play as the track does in a player that turns at an even speed.
std::vector<BoneKey> playedKeys(const Skeleton& skeleton, const SkeletalAnimation& animation, const BoneTrack& track);

}  // namespace ogrecook
