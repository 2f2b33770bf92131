// Textures that tile, sprites, and the frame of the HUD.

#include <glm/glm.hpp>

#include "tools/showcase/paint.h"
#include "tools/showcase/showcase.h"

namespace ogrecook::showcase {
namespace {

// The nearest of points that are scattered one to a cell, repeating at whole points.
struct Nearest {
    float value = 0;     // the same all over its patch
    float toBorder = 0;  // in cells, roughly
};

Nearest nearestScattered(Vec2 at, int cells, uint32_t seed) {
    const Vec2 scaled = at * static_cast<float>(cells);
    float first = 9;
    float second = 9;
    float value = 0;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const glm::ivec2 cell = glm::ivec2(glm::floor(scaled)) + glm::ivec2(neighbour % 3 - 1, neighbour / 3 - 1);
        const auto draw = [&](uint32_t which) {
            return cellValue((cell.x + cells) % cells, (cell.y + cells) % cells, seed + which);
        };
        const float distance = glm::distance(scaled, Vec2(cell) + 0.15F + 0.7F * Vec2(draw(0), draw(1)));
        second = std::min(second, std::max(first, distance));
        if (distance < first) value = draw(2);
        first = std::min(first, distance);
    }
    return {value, (second - first) / 2};
}

Vec4 woodColour(Vec2 at) {
    constexpr float kPlanks = 4;
    const float plank = cellValue(0, static_cast<int>(at.y * kPlanks), 3);
    const float grain = clouds(at + Vec2(plank, 0), 2, 40, 3, 4);
    const float joint = inside(0.485F - std::abs(glm::fract(at.y * kPlanks) - 0.5F), 0.03F);
    return {glm::mix(rgb(0x6B4226), rgb(0xC08A52), 0.7F * grain + 0.3F * plank) * (1 - 0.6F * joint), 1};
}

Vec4 stoneColour(Vec2 at) {
    const float joint = inside(0.49F - std::abs(at.x - 0.5F), 0.02F);
    return {glm::mix(rgb(0xA59C8C), rgb(0xE2DAC8), clouds(at, 5, 5, 4, 5)) * (1 - 0.4F * joint), 1};
}

Vec4 cobbleColour(Vec2 at) {
    const Nearest stone = nearestScattered(at, 7, 20);
    const Vec3 face = glm::mix(rgb(0x9A9284), rgb(0xD2BFA0), stone.value) * (0.85F + 0.25F * clouds(at, 16, 16, 3, 6));
    const float dome = 0.78F + 0.22F * glm::smoothstep(0.0F, 0.16F, stone.toBorder);
    return {glm::mix(face * dome, rgb(0x596040), inside(stone.toBorder - 0.025F, 0.04F)), 1};
}

Vec4 waterColour(Vec2 at) {
    const Vec2 wobble = Vec2(clouds(at, 6, 6, 2, 7), clouds(at, 6, 6, 2, 8)) * 0.12F;
    const float caustic = std::exp(-14 * nearestScattered(glm::fract(at + wobble), 6, 30).toBorder);
    return {glm::mix(rgb(0x14608C), rgb(0x2A9BB8), clouds(at, 3, 3, 2, 9)) + 0.22F * caustic, 1};
}

// 1 in the middle, and 0 on the circle that touches the edges.
float falloff(Vec2 at) { return glm::smoothstep(0.0F, 1.0F, 1 - 2 * glm::distance(at, Vec2(0.5F))); }

Vec4 glowColour(Vec2 at) { return {1, 1, 1, falloff(at) * falloff(at)}; }

Vec4 puffColour(Vec2 at) { return {1, 1, 1, falloff(at) * glm::smoothstep(0.2F, 0.8F, clouds(at, 4, 4, 3, 10))}; }

// A rounded pane with a light rim; its corners take a quarter of each side.
Vec4 panelColour(Vec2 at) {
    constexpr float kEdge = 1.0F / 48;
    const float distance = glm::length(glm::max(glm::abs(at - 0.5F) - 0.27F, 0.0F)) - 0.21F;
    const float rim = inside(-distance - 0.03F, kEdge);
    return glm::mix(Vec4(rgb(0x111A28), 0.78F), Vec4(rgb(0xF2D9A0), 1), rim) * Vec4(1, 1, 1, inside(distance, kEdge));
}

}  // namespace

void addTextures(Files& files) {
    files["models/wood.png"] = paintPng(256, 256, woodColour);
    files["models/stone.png"] = paintPng(128, 128, stoneColour);
    files["models/water.png"] = paintPng(192, 192, waterColour);
    files["textures/cobbles.png"] = paintPng(256, 256, cobbleColour);
    files["textures/glow.png"] = paintPng(64, 64, glowColour);
    files["textures/puff.png"] = paintPng(64, 64, puffColour);
    files["hud/panel.png"] = paintPng(64, 64, panelColour);
}

}  // namespace ogrecook::showcase
