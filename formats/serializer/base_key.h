#pragma once

#include <string>

namespace ogrecook {

// The frame that an animation's keys are relative to, for additive blending.
struct BaseKey {
    std::string animation;  // empty for the animation itself
    float time = 0;

    bool operator==(const BaseKey&) const = default;
};

}  // namespace ogrecook
