// A terrain: a valley that winds between ridges, along Z.

#include <glm/glm.hpp>

#include "formats/image/encode.h"
#include "tools/showcase/paint.h"
#include "tools/showcase/showcase.h"

namespace ogrecook::showcase {
namespace {

// From 0 to 1, as the point is.
float groundHeight(Vec2 point) {
    const float middle = 0.5F + 0.09F * std::sin(7 * point.y);
    const float flank = glm::smoothstep(0.02F, 0.4F, std::abs(point.x - middle));
    const float ridges = 1 - std::abs(2 * clouds(point, 4, 4, 6, 11) - 1);
    return 0.1F * clouds(point, 8, 8, 4, 12) + 0.9F * flank * (0.25F + 0.75F * ridges * ridges);
}

Vec4 groundColour(Vec2 point) {
    constexpr float kStep = 1.0F / 256;
    const float height = groundHeight(point);
    const Vec2 rise(groundHeight(point + Vec2(kStep, 0)) - height, groundHeight(point + Vec2(0, kStep)) - height);
    const float steepness = glm::length(rise) / kStep;
    const float patches = clouds(point, 24, 24, 3, 13);
    Vec3 colour = glm::mix(rgb(0x4E7A34), rgb(0x93A64E), patches);
    colour = glm::mix(colour, rgb(0x8C8378), glm::smoothstep(3.0F, 6.5F, steepness + 4 * height));
    colour =
        glm::mix(colour, rgb(0xFAFAFF), glm::smoothstep(0.78F, 0.86F, height + 0.15F * patches - 0.012F * steepness));
    return {colour, 1};
}

}  // namespace

void addValley(Files& files) {
    constexpr uint32_t kSide = 257;
    GreyImage heights{kSide, kSide, 16, false, {}};
    for (uint32_t j = 0; j < kSide; ++j) {
        for (uint32_t i = 0; i < kSide; ++i) {
            heights.samples.push_back(std::lround(groundHeight(Vec2(i, j) / float{kSide - 1}) * UINT16_MAX));
        }
    }
    files["worlds/valley_heights.png"] = encodePng(heights, PngEffort::Small);
    files["worlds/valley_ground.png"] = paintPng(256, 256, groundColour);
    files["worlds/valley_detail.png"] =
        paintPng(128, 128, [](Vec2 point) { return Vec4(Vec3(0.72F + 0.36F * clouds(point, 16, 16, 3, 14)), 1); });
}

}  // namespace ogrecook::showcase
