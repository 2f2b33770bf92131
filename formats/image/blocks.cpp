#include "formats/image/blocks.h"

#include <algorithm>
#include <array>
#include <cassert>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb_dxt.h>

#include "formats/base/parallel.h"
#include "formats/image/bc7.h"

namespace ogrecook {
namespace {

constexpr uint32_t kBlockSide = 4;
constexpr size_t kBlockPixels = size_t{kBlockSide} * kBlockSide;

using BlockPixel = std::array<uint8_t, kRgbaBytes>;
using PixelBlock = std::array<BlockPixel, kBlockPixels>;

size_t bytesPerBlock(BlockFormat format) { return format == BlockFormat::Bc1 || format == BlockFormat::Bc4 ? 8 : 16; }

uint32_t blocksAcross(uint32_t pixels) { return (pixels + kBlockSide - 1) / kBlockSide; }

BlockPixel expand565(uint32_t colour) {
    const uint32_t red = colour >> 11;
    const uint32_t green = colour >> 5 & 0x3F;
    const uint32_t blue = colour & 0x1F;
    return {static_cast<uint8_t>(red << 3 | red >> 2), static_cast<uint8_t>(green << 2 | green >> 4),
            static_cast<uint8_t>(blue << 3 | blue >> 2), 255};
}

// Two colours and two bits a pixel. Only in BC1 does their order choose a mode with a transparent entry.
void decodeColourBlock(const uint8_t* block, bool mayBeTransparent, PixelBlock& pixels) {
    const auto first = loadUnaligned<uint16_t>(block);
    const auto second = loadUnaligned<uint16_t>(block + 2);
    std::array<BlockPixel, 4> colours{expand565(first), expand565(second)};
    for (size_t channel = 0; channel < kRgbaBytes; ++channel) {
        const int a = colours[0][channel];
        const int b = colours[1][channel];
        const bool hasFourColours = first > second || !mayBeTransparent;
        colours[2][channel] = static_cast<uint8_t>(hasFourColours ? (2 * a + b) / 3 : (a + b) / 2);
        colours[3][channel] = static_cast<uint8_t>(hasFourColours ? (a + 2 * b) / 3 : 0);
    }
    const auto indices = loadUnaligned<uint32_t>(block + 4);
    for (size_t pixel = 0; pixel < kBlockPixels; ++pixel) pixels[pixel] = colours[indices >> (2 * pixel) & 3];
}

// Two levels and three bits a pixel.
void decodeChannelBlock(const uint8_t* block, size_t channel, PixelBlock& pixels) {
    std::array<int, 8> levels{block[0], block[1], 0, 0, 0, 0, 0, 255};
    const int steps = levels[0] > levels[1] ? 7 : 5;
    for (int step = 1; step < steps; ++step) levels[step + 1] = ((steps - step) * levels[0] + step * levels[1]) / steps;
    const uint64_t indices = loadUnaligned<uint64_t>(block) >> 16;
    for (size_t pixel = 0; pixel < kBlockPixels; ++pixel) {
        pixels[pixel][channel] = static_cast<uint8_t>(levels[indices >> (3 * pixel) & 7]);
    }
}

PixelBlock decodeBlock(const uint8_t* block, BlockFormat format) {
    PixelBlock pixels;
    pixels.fill({0, 0, 0, 255});
    switch (format) {
        case BlockFormat::Bc7: return decodeBc7Block(block);
        case BlockFormat::Bc1: decodeColourBlock(block, true, pixels); break;
        case BlockFormat::Bc2:
            decodeColourBlock(block + 8, false, pixels);
            for (size_t pixel = 0; pixel < kBlockPixels; ++pixel) {
                pixels[pixel][3] = static_cast<uint8_t>((block[pixel / 2] >> (pixel % 2 * 4) & 0x0F) * 17);
            }
            break;
        case BlockFormat::Bc3:
            decodeColourBlock(block + 8, false, pixels);
            decodeChannelBlock(block, 3, pixels);
            break;
        case BlockFormat::Bc5: decodeChannelBlock(block + 8, 1, pixels); [[fallthrough]];
        case BlockFormat::Bc4: decodeChannelBlock(block, 0, pixels); break;
    }
    return pixels;
}

// Past the image's edge, the last row and column repeat.
PixelBlock gatherBlock(const Image& image, uint32_t left, uint32_t top, bool keepAlpha) {
    PixelBlock pixels;
    for (uint32_t pixel = 0; pixel < kBlockPixels; ++pixel) {
        pixels[pixel] = loadUnaligned<BlockPixel>(image.at(std::min(left + pixel % kBlockSide, image.width - 1),
                                                           std::min(top + pixel / kBlockSide, image.height - 1)));
        if (!keepAlpha) pixels[pixel][3] = 255;
    }
    return pixels;
}

}  // namespace

size_t compressedSize(BlockFormat format, uint32_t width, uint32_t height) {
    return bytesPerBlock(format) * blocksAcross(width) * blocksAcross(height);
}

Bytes compressBlocks(const Image& image, BlockFormat format) {
    assert(format == BlockFormat::Bc1 || format == BlockFormat::Bc3);
    const bool withAlpha = format == BlockFormat::Bc3;
    Bytes blocks(compressedSize(format, image.width, image.height));
    parallelFor(blocksAcross(image.height), [&](size_t row) {
        uint8_t* block = &blocks[row * compressedSize(format, image.width, kBlockSide)];
        for (uint32_t left = 0; left < image.width; left += kBlockSide, block += bytesPerBlock(format)) {
            const PixelBlock pixels = gatherBlock(image, left, static_cast<uint32_t>(row) * kBlockSide, withAlpha);
            stb_compress_dxt_block(block, reinterpret_cast<const uint8_t*>(&pixels), withAlpha ? 1 : 0, STB_DXT_NORMAL);
        }
    });
    return blocks;
}

Image decompressBlocks(ByteSpan blocks, BlockFormat format, uint32_t width, uint32_t height) {
    assert(blocks.size() >= compressedSize(format, width, height));
    Image image(width, height);
    const uint8_t* block = blocks.data();
    for (uint32_t top = 0; top < height; top += kBlockSide) {
        for (uint32_t left = 0; left < width; left += kBlockSide, block += bytesPerBlock(format)) {
            const PixelBlock pixels = decodeBlock(block, format);
            for (uint32_t row = 0; row < std::min(kBlockSide, height - top); ++row) {
                std::memcpy(image.at(left, top + row), &pixels[row * kBlockSide],
                            std::min(kBlockSide, width - left) * kRgbaBytes);
            }
        }
    }
    return image;
}

}  // namespace ogrecook
