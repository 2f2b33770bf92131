#include "formats/image/blocks.h"

#include "testing/support.h"

namespace ogrecook {
namespace {

Bytes firstRow(const Bytes& block, BlockFormat format) { return decompressBlocks(block, format, 4, 1).pixels; }

TEST_CASE("blocks decode as their formats define") {
    constexpr uint8_t kEachColour = 0b11'10'01'00;
    CHECK(firstRow({0x00, 0xF8, 0x1F, 0x00, kEachColour, 0, 0, 0}, BlockFormat::Bc1) ==
          Bytes{255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255});
    CHECK(firstRow({0x1F, 0x00, 0x00, 0xF8, kEachColour, 0, 0, 0}, BlockFormat::Bc1) ==
          Bytes{0, 0, 255, 255, 255, 0, 0, 255, 127, 0, 127, 255, 0, 0, 0, 0});
    CHECK(firstRow({0x10, 0xF8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0, 0, 0}, BlockFormat::Bc2) ==
          Bytes{0, 0, 0, 0, 0, 0, 0, 17, 0, 0, 0, 136, 0, 0, 0, 255});
    // The indices are 0, 2, 6 and 7.
    CHECK(firstRow({140, 70, 0b10'010'000, 0b111'1, 0, 0, 0, 0}, BlockFormat::Bc4) ==
          Bytes{140, 0, 0, 255, 130, 0, 0, 255, 90, 0, 0, 255, 80, 0, 0, 255});
    CHECK(firstRow({50, 100, 0b10'010'000, 0b111'1, 0, 0, 0, 0}, BlockFormat::Bc4) ==
          Bytes{50, 0, 0, 255, 60, 0, 0, 255, 0, 0, 0, 255, 255, 0, 0, 255});
}

TEST_CASE("each mode of BC7 decodes as in Pillow") {
    const Bytes expected[] = {{222, 104, 160, 255}, {170, 223, 53, 255}, {88, 96, 83, 255},   {186, 175, 147, 255},
                              {184, 144, 209, 44},  {46, 137, 225, 147}, {136, 49, 112, 140}, {65, 24, 16, 40}};
    Bytes blocks(128);
    for (size_t at = 0; at < blocks.size(); ++at) blocks[at] = at % 16 == 0 ? 0xA5 << at / 16 : at * 167 + 13;
    const Image image = decompressBlocks(blocks, BlockFormat::Bc7, 32, 4);
    for (uint32_t mode = 0; mode < 8; ++mode) {
        CHECK(Bytes(image.at(4 * mode + 2, 3), image.at(4 * mode + 3, 3)) == expected[mode]);
    }
}

TEST_CASE("a gradient of any size survives compression") {
    Image image(13, 6);
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) std::fill_n(image.at(x, y), kRgbaBytes, x * 8 + y * 3);
    }
    for (const BlockFormat format : {BlockFormat::Bc1, BlockFormat::Bc3}) {
        const Bytes blocks = compressBlocks(image, format);
        CHECK(blocks.size() == (format == BlockFormat::Bc1 ? 64 : 128));
        const Image back = decompressBlocks(blocks, format, image.width, image.height);
        for (size_t at = 0; at < image.pixels.size(); ++at) {
            const int expected = format == BlockFormat::Bc1 && at % kRgbaBytes == 3 ? 255 : image.pixels[at];
            CHECK(std::abs(back.pixels[at] - expected) <= 8);
        }
    }
}

}  // namespace
}  // namespace ogrecook
