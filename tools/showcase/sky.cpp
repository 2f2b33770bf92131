// A sky box of a fair afternoon. At and below the horizon it has the colour that the scenes give their fog.

#include <glm/glm.hpp>

#include "tools/showcase/paint.h"
#include "tools/showcase/showcase.h"

namespace ogrecook::showcase {
namespace {

Vec3 skyColour(Vec3 ray) {
    const Vec3 haze = rgb(0xCCDBE6);
    const float height = std::max(ray.y, 0.0F);
    const Vec3 clear = glm::mix(rgb(0x2F6CC4), haze, std::exp(-4.5F * height));

    // The clouds lie on a shallow dome, and are darker where more of them stands toward the sun.
    const Vec2 overhead = Vec2(ray.x, ray.z) / (height + 0.22F) * 0.13F;
    const float density = clouds(overhead, 9, 9, 5, 2);
    const float shade = glm::clamp(0.35F + 5 * (clouds(overhead * 1.03F, 9, 9, 3, 2) - density), 0.0F, 1.0F);
    const Vec3 cloud = glm::mix(rgb(0xFFFCF4), rgb(0xBCC8DC), shade);
    return glm::mix(clear, cloud, glm::smoothstep(0.52F, 0.68F, density) * glm::smoothstep(0.01F, 0.14F, height));
}

}  // namespace

void addSky(Files& files) {
    constexpr uint32_t kSide = 384;
    const auto addFace = [&](const std::string& suffix, Vec3 forward, Vec3 up) {
        files["textures/sky_" + suffix + ".png"] = paintPng(kSide, kSide, [&](Vec2 at) {
            const Vec3 ray = forward + glm::cross(forward, up) * (2 * at.x - 1) + up * (1 - 2 * at.y);
            return Vec4(skyColour(glm::normalize(ray)), 1);
        });
    };
    addFace("fr", {0, 0, -1}, {0, 1, 0});
    addFace("bk", {0, 0, 1}, {0, 1, 0});
    addFace("lf", {-1, 0, 0}, {0, 1, 0});
    addFace("rt", {1, 0, 0}, {0, 1, 0});
    addFace("up", {0, 1, 0}, {0, 0, 1});
    addFace("dn", {0, -1, 0}, {0, 0, -1});
}

}  // namespace ogrecook::showcase
