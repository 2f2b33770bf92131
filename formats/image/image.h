#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ogrecook {

// The longest side, and the most pixels, of an image that is read or made.
inline constexpr uint32_t kMaxImageSide = 32769;
inline constexpr uint64_t kMaxImagePixels = uint64_t{16385} * 16385;

inline constexpr size_t kRgbaBytes = 4;

// 8-bit red, green, blue and straight alpha; the top row first, with no padding.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> pixels;

    Image() = default;
    // Transparent black.
    Image(uint32_t columns, uint32_t rows)
        : width(columns), height(rows), pixels(size_t{columns} * rows * kRgbaBytes) {}

    size_t pixelCount() const { return size_t{width} * height; }
    uint8_t* at(uint32_t x, uint32_t y) { return pixels.data() + (size_t{y} * width + x) * kRgbaBytes; }
    const uint8_t* at(uint32_t x, uint32_t y) const { return pixels.data() + (size_t{y} * width + x) * kRgbaBytes; }

    bool operator==(const Image&) const = default;
};

// One channel over 0 to 65535, the top row first. An 8-bit level v is stored as v * 257.
struct GreyImage {
    uint32_t width = 0;
    uint32_t height = 0;
    int sourceBits = 8;      // 8 or 16
    bool hadColour = false;  // some pixel was not grey; its sample is the mean of its channels
    std::vector<uint16_t> samples;
};

// True when every alpha is 255.
bool isOpaque(const Image& image);

void flipVertically(Image& image);

}  // namespace ogrecook
