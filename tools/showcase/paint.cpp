#include "tools/showcase/paint.h"

#include <glm/glm.hpp>

#include "formats/base/hash.h"
#include "formats/image/encode.h"

namespace ogrecook::showcase {

Bytes paintPng(uint32_t width, uint32_t height, const std::function<Vec4(Vec2)>& colourAt) {
    Image image(width, height);
    for (uint32_t y = 0; y < height; ++y) {
        for (uint32_t x = 0; x < width; ++x) {
            const Vec4 colour = glm::clamp(colourAt((Vec2(x, y) + 0.5F) / Vec2(width, height)), 0.0F, 1.0F);
            for (int channel = 0; channel < 4; ++channel) {
                image.at(x, y)[channel] = static_cast<uint8_t>(std::lround(colour[channel] * 255));
            }
        }
    }
    return encodePng(image, PngEffort::Small);
}

Vec3 rgb(uint32_t code) { return Vec3(code >> 16, code >> 8 & 0xFF, code & 0xFF) / 255.0F; }

float inside(float distance, float edge) { return 1 - glm::smoothstep(-edge / 2, edge / 2, distance); }

float cellValue(int x, int y, uint32_t seed) {
    const std::array<uint8_t, 4> cell{static_cast<uint8_t>(x), static_cast<uint8_t>(x >> 8), static_cast<uint8_t>(y),
                                      static_cast<uint8_t>(y >> 8)};
    return static_cast<float>(hash64(cell, seed) >> 40) * 0x1p-24F;
}

float clouds(Vec2 point, int columns, int rows, int layers, uint32_t seed) {
    glm::ivec2 cells(columns, rows);
    float sum = 0;
    float total = 0;
    float strength = 1;
    for (int layer = 0; layer < layers; ++layer) {
        const Vec2 scaled = glm::fract(point) * Vec2(cells);
        const glm::ivec2 cell(scaled);
        const Vec2 blend = glm::smoothstep(0.0F, 1.0F, glm::fract(scaled));
        const auto corner = [&](int right, int down) {
            return cellValue((cell.x + right) % cells.x, (cell.y + down) % cells.y, seed * 16 + layer);
        };
        sum += strength * glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x),
                                   glm::mix(corner(0, 1), corner(1, 1), blend.x), blend.y);
        total += strength;
        strength /= 2;
        cells *= 2;
    }
    return sum / total;
}

}  // namespace ogrecook::showcase
