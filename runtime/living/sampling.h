#pragma once

// What a clip's tracks hold at a time.

#include <span>

#include "formats/pack/animation.h"
#include "formats/pack/pack.h"

namespace ogrecook::runtime {

// The two keys around a time, and how far it lies from the one toward the other.
struct KeyPair {
    std::size_t from = 0;
    std::size_t to = 0;
    float blend = 0;
};

// There must be at least one time.
KeyPair keysAround(std::span<const float> times, const pack::Clip& clip, float time);

// Where in its clip a playback is at a time of the scene.
float timeInClip(const pack::Playback& playback, const pack::Clip& clip, double time);

// There must be as many keys as times, and at least one.
pack::Transform sampleKeys(std::span<const float> times, std::span<const pack::Transform> keys, const pack::Clip& clip,
                           float time);

// Adds the playbacks' transform tracks to the targets, each by its weight times `weightScale`.
void applyPlaybacks(const pack::Pack& pack, std::span<const pack::Playback> playbacks, double time, float weightScale,
                    std::span<pack::Transform> targets);

}  // namespace ogrecook::runtime
