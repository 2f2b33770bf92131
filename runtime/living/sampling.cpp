#include "runtime/living/sampling.h"

#include <algorithm>
#include <cmath>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_geometric.hpp>
#include <glm/geometric.hpp>

namespace ogrecook::runtime {
namespace {

using pack::Transform;

constexpr float kLeastSine = 1e-6F;

glm::quat nearSide(const glm::quat& from, const glm::quat& to) { return glm::dot(from, to) < 0 ? -to : to; }

glm::quat straightBlend(const glm::quat& from, const glm::quat& to, float blend) {
    return glm::normalize(from + (to - from) * blend);
}

glm::quat arcBlend(const glm::quat& from, const glm::quat& to, float blend) {
    constexpr float kNearlyParallel = 0.999F;
    return std::abs(glm::dot(from, to)) < kNearlyParallel ? glm::mix(from, to, blend) : straightBlend(from, to, blend);
}

glm::quat blendRotations(const glm::quat& from, const glm::quat& to, float blend, bool spherical) {
    return (spherical ? arcBlend : straightBlend)(from, nearSide(from, to), blend);
}

glm::vec3 logarithmOf(const glm::quat& rotation) {
    const glm::vec3 axis(rotation.x, rotation.y, rotation.z);
    const float sine = glm::length(axis);
    return sine < kLeastSine ? axis : axis * (std::atan2(sine, rotation.w) / sine);
}

glm::quat exponentialOf(const glm::vec3& logarithm) {
    const float angle = glm::length(logarithm);
    return {std::cos(angle), angle < kLeastSine ? logarithm : logarithm * (std::sin(angle) / angle)};
}

// The values of the keys before, at, after and two after `key`. A track that ends as it starts is a ring; any other
// repeats its ends.
template <typename Value>
std::array<Value, 4> splineWindow(std::span<const Transform> keys, Value Transform::*member, std::size_t key) {
    const std::size_t last = keys.size() - 1;
    const bool ring = keys.front().*member == keys.back().*member;
    const std::size_t before = key > 0 ? key - 1 : (ring ? last - 1 : 0);
    const std::size_t beyond = key + 1 < last ? key + 2 : (ring ? 1 : last);
    return {keys[before].*member, keys[key].*member, keys[key + 1].*member, keys[beyond].*member};
}

glm::vec3 catmullRom(const std::array<glm::vec3, 4>& points, float blend) {
    const auto& [before, from, to, beyond] = points;
    const glm::vec3 cubic = 3.0F * (from - to) + beyond - before;
    const glm::vec3 square = 2.0F * before - 5.0F * from + 4.0F * to - beyond;
    return from + 0.5F * blend * (to - before + blend * (square + blend * cubic));
}

// Shoemake's spherical quadrangle. Keys are first brought to one side of the sphere, since q and -q are the same
// rotation but pull the curve in opposite ways.
glm::quat squad(const std::array<glm::quat, 4>& rotations, float blend) {
    const glm::quat from = rotations[1];
    const glm::quat to = nearSide(from, rotations[2]);
    const auto control = [](const glm::quat& before, const glm::quat& at, const glm::quat& after) {
        const glm::quat undo = glm::conjugate(at);
        const glm::vec3 bend = logarithmOf(undo * nearSide(at, before)) + logarithmOf(undo * nearSide(at, after));
        return at * exponentialOf(-0.25F * bend);
    };
    const glm::quat inner = arcBlend(control(rotations[0], from, to), control(from, to, rotations[3]), blend);
    return arcBlend(arcBlend(from, to, blend), inner, 2 * blend * (1 - blend));
}

Transform sampleTrack(const pack::Pack& pack, const pack::Clip& clip, const pack::TransformTrack& track, float time) {
    if (track.times.empty() || track.times.count != track.keys.count) pack.refuse("a track's keys and times differ");
    return sampleKeys(pack[track.times], pack[track.keys], clip, time);
}

void takeOutBase(const pack::Pack& pack, const pack::Clip& clip, pack::Index bone, Transform& sample) {
    const pack::Clip& baseClip = pack.at<pack::Clip>(clip.baseClip);
    const auto tracks = pack[baseClip.tracks];
    const auto track = std::ranges::lower_bound(tracks, bone, {}, &pack::TransformTrack::bone);
    if (track == tracks.end() || track->bone != bone) return;
    const Transform base = sampleTrack(pack, baseClip, *track, clip.baseTime);
    sample = {sample.position - base.position, glm::inverse(base.rotation) * sample.rotation,
              sample.scale / base.scale};
}

}  // namespace

KeyPair keysAround(std::span<const float> times, const pack::Clip& clip, float time) {
    const std::size_t last = times.size() - 1;
    const std::size_t next = std::ranges::lower_bound(times, time) - times.begin();
    if (next > last) {
        const float gap = clip.length + times.front() - times.back();
        if (!clip.closesLoop || clip.spline || !(gap > 0)) return {last, last};
        return {last, 0, (time - times.back()) / gap};
    }
    if (next == 0 || !(time < times[next])) return {next, next};
    return {next - 1, next, (time - times[next - 1]) / (times[next] - times[next - 1])};
}

float timeInClip(const pack::Playback& playback, const pack::Clip& clip, double time) {
    if (!(clip.length > 0)) return 0;
    const double played = playback.start + playback.speed * time;
    const double length = clip.length;
    return static_cast<float>(playback.loops ? played - length * std::floor(played / length)
                                             : std::clamp(played, 0.0, length));
}

Transform sampleKeys(std::span<const float> times, std::span<const Transform> keys, const pack::Clip& clip,
                     float time) {
    const auto [from, to, blend] = keysAround(times, clip, time);
    if (from == to) return keys[from];
    if (clip.spline) {
        return {catmullRom(splineWindow(keys, &Transform::position, from), blend),
                squad(splineWindow(keys, &Transform::rotation, from), blend),
                catmullRom(splineWindow(keys, &Transform::scale, from), blend)};
    }
    return {glm::mix(keys[from].position, keys[to].position, blend),
            blendRotations(keys[from].rotation, keys[to].rotation, blend, clip.spherical),
            glm::mix(keys[from].scale, keys[to].scale, blend)};
}

void applyPlaybacks(const pack::Pack& pack, std::span<const pack::Playback> playbacks, double time, float weightScale,
                    std::span<Transform> targets) {
    for (const pack::Playback& playback : playbacks) {
        const float weight = playback.weight * weightScale;
        if (weight == 0) continue;
        const pack::Clip& clip = pack.at<pack::Clip>(playback.clip);
        const float clipTime = timeInClip(playback, clip, time);
        for (const pack::TransformTrack& track : pack[clip.tracks]) {
            if (track.bone >= targets.size()) pack.refuse("a track moves a bone that its skeleton lacks");
            Transform sample = sampleTrack(pack, clip, track, clipTime);
            if (clip.baseClip != pack::kNone) takeOutBase(pack, clip, track.bone, sample);

            Transform& target = targets[track.bone];
            const glm::quat turn = blendRotations(Transform{}.rotation, sample.rotation, weight, clip.spherical);
            target.position += sample.position * weight;
            target.rotation = glm::normalize(target.rotation * turn);
            target.scale *= glm::mix(glm::vec3(1), sample.scale, weight);
        }
    }
}

}  // namespace ogrecook::runtime
