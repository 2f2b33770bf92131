#include "converters/export/playback.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace ogrecook {
namespace {

// Into how many even turns a linear blend must be cut to stay within the tolerance. It strays from one even turn by
// angle^3 / 250 radians, and from n of them by angle^3 / (32 n^2).
int stepsFor(float angle) {
    constexpr float kTolerance = 2e-4F;
    const float cube = angle * angle * angle;
    return cube / 250 > kTolerance ? static_cast<int>(std::ceil(std::sqrt(cube / (32 * kTolerance)))) : 1;
}

KeyBlend blendAt(std::span<const float> keyTimes, float time) {
    const size_t to = std::lower_bound(keyTimes.begin(), keyTimes.end() - 1, time) - keyTimes.begin();
    if (to == 0 || time >= keyTimes[to]) return {time, to, to};
    return {time, to - 1, to, (time - keyTimes[to - 1]) / (keyTimes[to] - keyTimes[to - 1])};
}

BoneKey blended(const BoneKey& from, const BoneKey& to, float fraction, float time) {
    const Quat nearer = glm::dot(from.rotation, to.rotation) < 0 ? -to.rotation : to.rotation;
    return {time, glm::normalize(from.rotation * (1 - fraction) + nearer * fraction),
            glm::mix(from.translation, to.translation, fraction), glm::mix(from.scale, to.scale, fraction)};
}

BoneKey blended(const BoneTrack& track, const KeyBlend& blend) {
    return blended(track.keys[blend.from], track.keys[blend.to], blend.fraction, blend.time);
}

// The pose that the engine takes away from every key of an additive animation.
BoneKey baseKeyOf(const Skeleton& skeleton, const SkeletalAnimation& animation, uint16_t bone) {
    if (!animation.base) return {};
    const auto named = std::ranges::find(skeleton.animations, animation.base->animation, &SkeletalAnimation::name);
    const SkeletalAnimation& base = named == skeleton.animations.end() ? animation : *named;
    const auto track = std::ranges::find(base.tracks, bone, &BoneTrack::bone);
    if (track == base.tracks.end() || track->keys.empty()) return {};
    return blended(*track, blendAt(timesOf(track->keys), animation.base->time));
}

}  // namespace

std::vector<KeyBlend> blendsOver(std::span<const float> keyTimes, float length) {
    std::vector<KeyBlend> blends{blendAt(keyTimes, 0)};
    for (size_t key = 0; key < keyTimes.size() && keyTimes[key] < length; ++key) {
        // Of two keys at one time, which make a jump, glTF needs the second to be later.
        const float time = std::max(keyTimes[key], std::nextafter(blends.back().time, length));
        if (keyTimes[key] > 0 && time < length) blends.push_back({time, key, key});
    }
    if (length > 0) blends.push_back(blendAt(keyTimes, length));
    return blends;
}

std::vector<BoneKey> playedKeys(const Skeleton& skeleton, const SkeletalAnimation& animation, const BoneTrack& track) {
    std::vector<BoneKey> keys;
    for (const KeyBlend& blend : blendsOver(timesOf(track.keys), animation.length)) {
        BoneKey key = blended(track, blend);
        if (!keys.empty()) {
            const BoneKey before = keys.back();
            if (glm::dot(before.rotation, key.rotation) < 0) key.rotation = -key.rotation;
            const int steps = stepsFor(2 * std::acos(std::min(1.0F, glm::dot(before.rotation, key.rotation))));
            for (int step = 1; step < steps; ++step) {
                const float fraction = static_cast<float>(step) / static_cast<float>(steps);
                const float time = glm::mix(before.time, key.time, fraction);
                if (time > keys.back().time && time < key.time) keys.push_back(blended(before, key, fraction, time));
            }
        }
        keys.push_back(key);
    }
    const BoneKey base = baseKeyOf(skeleton, animation, track.bone);
    for (BoneKey& key : keys) {
        key = {key.time, glm::conjugate(base.rotation) * key.rotation, key.translation - base.translation,
               key.scale / base.scale};
    }
    return keys;
}

}  // namespace ogrecook
