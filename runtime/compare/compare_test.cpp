#include "runtime/compare/compare.h"

#include <cmath>

#include "testing/support.h"

namespace ogrecook {
namespace {

void paintBox(Image& image, uint32_t left, uint32_t top, uint32_t width, uint32_t height, uint8_t level) {
    for (uint32_t y = top; y < top + height; ++y) {
        for (uint32_t x = left; x < left + width; ++x) {
            std::fill_n(image.at(x, y), 3, level);
            image.at(x, y)[3] = 255;
        }
    }
}

Image flatImage(uint8_t level) {
    Image image(40, 30);
    paintBox(image, 0, 0, 40, 30, level);
    return image;
}

Image withLightColumns(uint32_t left, uint32_t width) {
    Image image = flatImage(20);
    paintBox(image, left, 0, width, 30, 220);
    return image;
}

TEST_CASE("noise of two levels passes, and a small changed patch fails") {
    const Image expected = flatImage(100);
    Image actual = expected;
    for (size_t at = 0; at < actual.pixels.size(); at += kRgbaBytes) actual.pixels[at] += at % 5 - 2;
    CHECK(compareImages(expected, actual, {}).passed);

    paintBox(actual, 7, 9, 2, 2, 110);
    const Comparison result = compareImages(expected, actual, {});
    CHECK_FALSE(result.passed);
    CHECK(result.differingPixels == 4);
    CHECK(result.largestDifference == 10);
    CHECK((result.left == 7 && result.top == 9 && result.right == 8 && result.bottom == 10));
    CHECK(compareImages(expected, actual, {.threshold = 10}).passed);
    CHECK(compareImages(expected, actual, {.maxPixels = 4}).passed);
    CHECK(compareImages(expected, actual, {.maxPercent = 0.34}).passed);
    CHECK_FALSE(compareImages(expected, actual, {.maxPixels = 3, .maxPercent = 0.33}).passed);
    CHECK(differenceImage(expected, actual, {}).at(7, 9)[1] == 0);
}

TEST_CASE("a search radius of 1 forgives an edge moved by 1, but not by 3, nor a deleted line") {
    const ImageTolerance tolerance{.radius = 1};
    CHECK_FALSE(compareImages(withLightColumns(0, 20), withLightColumns(0, 21), {}).passed);
    CHECK(compareImages(withLightColumns(0, 20), withLightColumns(0, 21), tolerance).passed);
    CHECK_FALSE(compareImages(withLightColumns(0, 20), withLightColumns(0, 23), tolerance).passed);
    CHECK_FALSE(compareImages(withLightColumns(20, 1), flatImage(20), tolerance).passed);
    CHECK_FALSE(compareImages(flatImage(20), withLightColumns(20, 1), tolerance).passed);
}

TEST_CASE("a mask hides differences, but may not hide everything") {
    const Image mask = withLightColumns(0, 10);
    const Comparison result = compareImages(flatImage(20), withLightColumns(10, 5), {}, &mask);
    CHECK(result.passed);
    CHECK(result.comparedPixels == 300);
    CHECK(std::isinf(result.psnr));
    const Image black = flatImage(0);
    CHECK_FALSE(compareImages(black, black, {}, &black).passed);
}

TEST_CASE("PSNR and SSIM equal their closed forms") {
    const Comparison offset = compareImages(flatImage(100), flatImage(110), {.threshold = 255});
    CHECK(offset.psnr == doctest::Approx(20 * std::log10(25.5)));
    CHECK(offset.ssim == doctest::Approx((2 * 100 * 110 + 6.5025) / (100 * 100 + 110 * 110 + 6.5025)));
    CHECK_FALSE(compareImages(flatImage(100), flatImage(110), {.threshold = 255, .minPsnr = 29}).passed);

    // Stripes against their own mean: the means agree, the variances are 100 and 0.
    Image stripes = flatImage(90);
    for (uint32_t x = 0; x < 40; x += 2) paintBox(stripes, x, 0, 1, 30, 110);
    const Comparison flattened = compareImages(stripes, flatImage(100), {.threshold = 255, .minSsim = 0.5});
    CHECK(flattened.ssim == doctest::Approx(58.5225 / (100 + 58.5225)));
    CHECK_FALSE(flattened.passed);
}

}  // namespace
}  // namespace ogrecook
