#include "converters/geometry/keys.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <set>

#include "converters/geometry/groups.h"

namespace ogrecook {
namespace {

// Each of these says how far a key is from what lies a share of the way between two others.

float keyError(const BoneKey& key, const BoneKey& from, const BoneKey& to, float share) {
    const Quat target = glm::dot(from.rotation, to.rotation) < 0 ? -to.rotation : to.rotation;
    const Quat between = glm::normalize(from.rotation * (1 - share) + target * share);
    const Quat turn = glm::conjugate(between) * glm::normalize(key.rotation);
    const float angle = 2 * std::atan2(glm::length(Vec3(turn.x, turn.y, turn.z)), std::abs(turn.w));
    return std::max({angle,
                     glm::distance(key.translation, from.translation + (to.translation - from.translation) * share),
                     glm::distance(key.scale, from.scale + (to.scale - from.scale) * share)});
}

float keyError(const MorphKey& key, const MorphKey& from, const MorphKey& to, float share) {
    float error = 0;
    for (const auto values : {&MorphKey::positions, &MorphKey::normals}) {
        const size_t count = std::min({(key.*values).size(), (from.*values).size(), (to.*values).size()});
        for (size_t i = 0; i < count; ++i) {
            const Vec3 start = (from.*values)[i];
            error = std::max(error, glm::distance((key.*values)[i], start + ((to.*values)[i] - start) * share));
        }
    }
    return error;
}

float keyError(const PoseKey& key, const PoseKey& from, const PoseKey& to, float share) {
    std::map<uint16_t, float> differences;
    for (const PoseInfluence& each : from.influences) differences[each.pose] += each.influence * (1 - share);
    for (const PoseInfluence& each : to.influences) differences[each.pose] += each.influence * share;
    for (const PoseInfluence& each : key.influences) differences[each.pose] -= each.influence;
    float error = 0;
    for (const auto& [pose, difference] : differences) error = std::max(error, std::abs(difference));
    return error;
}

// The key between the two that is farthest from their line, if it is beyond the tolerance.
template <class Key>
std::optional<size_t> worstKey(const std::vector<Key>& keys, size_t first, size_t last, float tolerance) {
    const float duration = keys[last].time - keys[first].time;
    std::optional<size_t> worst;
    for (size_t i = first + 1; i < last; ++i) {
        const float share = duration > 0 ? (keys[i].time - keys[first].time) / duration : 0;
        const float error = keyError(keys[i], keys[first], keys[last], share);
        if (error <= tolerance) continue;
        tolerance = error;
        worst = i;
    }
    return worst;
}

// Douglas and Peucker's method.
template <class Key>
void reduceTrack(std::vector<Key>& keys, float tolerance, KeyCounts& counts) {
    // A long stretch is also halved where the worst key is near its end, which bounds the time.
    constexpr size_t kLongStretch = 1024;
    counts.before += keys.size();
    if (keys.size() > 2) {
        std::vector<uint32_t> kept{0};
        std::vector<size_t> ends{keys.size() - 1};
        while (!ends.empty()) {
            const size_t first = kept.back();
            const size_t length = ends.back() - first;
            if (const std::optional<size_t> worst = worstKey(keys, first, ends.back(), tolerance)) {
                const bool lopsided = std::min(*worst - first, ends.back() - *worst) < length / 16;
                ends.push_back(lopsided && length > kLongStretch ? first + length / 2 : *worst);
            } else {
                kept.push_back(ends.back());
                ends.pop_back();
            }
        }
        keys = gathered(keys, kept);
    }
    counts.after += keys.size();
}

bool keysAreNear(const BoneKey& a, const BoneKey& b, float tolerance) { return keyError(a, b, b, 0) <= tolerance; }

// An animation with a base key is relative to that frame, so even keys of no motion move a bone.
bool movesBone(const SkeletalAnimation& animation, const BoneTrack& track, float tolerance) {
    return animation.base ||
           !std::ranges::all_of(track.keys, [&](const BoneKey& key) { return keysAreNear(key, BoneKey{}, tolerance); });
}

}  // namespace

KeyCounts reduceKeys(Skeleton& skeleton, float tolerance) {
    KeyCounts counts;
    for (SkeletalAnimation& animation : skeleton.animations) {
        std::erase_if(animation.tracks, [&](const BoneTrack& track) {
            if (movesBone(animation, track, tolerance)) return false;
            counts.before += track.keys.size();
            return true;
        });
        for (BoneTrack& track : animation.tracks) reduceTrack(track.keys, tolerance, counts);
    }
    return counts;
}

KeyCounts reduceKeys(Mesh& mesh, float tolerance) {
    KeyCounts counts;
    for (VertexAnimation& animation : mesh.animations) {
        for (VertexTrack& track : animation.tracks) {
            reduceTrack(track.morphKeys, tolerance, counts);
            reduceTrack(track.poseKeys, tolerance, counts);
        }
    }
    return counts;
}

void dropRepeatedKeys(Skeleton& skeleton) {
    // What the six digits of an exporter's XML leave uncertain.
    constexpr float kTolerance = 1e-5F;
    // A spline's slope at a key depends on the next one.
    constexpr size_t kKeptAtEachEnd = 2;
    std::set<uint16_t> moved;
    for (const SkeletalAnimation& animation : skeleton.animations) {
        for (const BoneTrack& track : animation.tracks) {
            if (movesBone(animation, track, kTolerance)) moved.insert(track.bone);
        }
    }
    for (SkeletalAnimation& animation : skeleton.animations) {
        std::erase_if(animation.tracks, [&](const BoneTrack& track) { return !moved.contains(track.bone); });
        for (BoneTrack& track : animation.tracks) {
            std::vector<uint32_t> kept;
            for (size_t first = 0, end = 1; first < track.keys.size(); first = end++) {
                while (end < track.keys.size() && keysAreNear(track.keys[end], track.keys[first], kTolerance)) ++end;
                for (size_t i = first; i < end; ++i) {
                    if (i < first + kKeptAtEachEnd || i + kKeptAtEachEnd >= end) kept.push_back(i);
                }
            }
            track.keys = gathered(track.keys, kept);
        }
    }
}

}  // namespace ogrecook
