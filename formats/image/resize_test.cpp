#include "formats/image/resize.h"

#include "testing/support.h"

namespace ogrecook {
namespace {

using Levels = std::vector<uint8_t>;

// With the same level in all four channels.
Image imageOfLevels(uint32_t width, const Levels& levels) {
    Image image(width, static_cast<uint32_t>(levels.size()) / width);
    for (size_t at = 0; at < image.pixels.size(); ++at) image.pixels[at] = levels[at / kRgbaBytes];
    return image;
}

TEST_CASE("shrinking averages the covered area") {
    CHECK(halveImage(imageOfLevels(4, {0, 10, 255, 255, 20, 32, 255, 255})) == imageOfLevels(2, {16, 255}));
    CHECK(resizeImage(imageOfLevels(5, {0, 0, 100, 0, 50}), 2, 1) == imageOfLevels(2, {20, 40}));
}

TEST_CASE("an odd side is halved by interpolation") {
    CHECK(halveImage(imageOfLevels(5, {40, 0, 100, 0, 80})) == imageOfLevels(2, {10, 20}));
}

TEST_CASE("enlarging interpolates between pixel centres") {
    CHECK(resizeImage(imageOfLevels(1, {0, 100}), 1, 4) == imageOfLevels(1, {0, 25, 75, 100}));
}

TEST_CASE("mipmaps end at one pixel") {
    const std::vector<Image> levels = makeMipmaps(imageOfLevels(10, Levels(30, 255)));
    REQUIRE(levels.size() == 4);
    CHECK((levels[1].width == 5 && levels[1].height == 1));
    CHECK(levels[3] == imageOfLevels(1, {255}));
}

}  // namespace
}  // namespace ogrecook
