#pragma once

#include <algorithm>
#include <glm/vec4.hpp>

#include "formats/pack/records.h"

namespace ogrecook::pack {

// Each channel is held within 0 to 1, and NaN counts as 0.
inline Rgba8 toRgba8(const glm::vec4& colour) {
    const auto level = [](float value) {
        return static_cast<std::uint8_t>(value > 0 ? std::min(value, 1.0F) * 255 + 0.5F : 0);
    };
    return {level(colour.r), level(colour.g), level(colour.b), level(colour.a)};
}

}  // namespace ogrecook::pack
