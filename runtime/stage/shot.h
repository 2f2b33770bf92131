#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "formats/pack/records.h"

namespace ogrecook::runtime {

// Which picture of a pack is wanted. Whatever is left unset comes from the pack.
struct Shot {
    std::uint32_t width = 640;
    std::uint32_t height = 480;
    double time = 0;  // seconds
    std::string animation;

    std::string camera;                          // by name
    std::optional<glm::vec3> eye;                // these keep the pack's up axis upright,
    std::optional<glm::vec3> lookAt;             // and fit the clip planes to the scene
    std::optional<float> horizontalFieldOfView;  // degrees
    std::optional<float> orbit;       // degrees that the camera goes round what it looks at, about the up axis
    std::optional<pack::Box> framed;  // what an automatic camera keeps in sight; by default, the scene at `time`
    std::optional<glm::vec3> background;
    bool culls = true;
};

}  // namespace ogrecook::runtime
