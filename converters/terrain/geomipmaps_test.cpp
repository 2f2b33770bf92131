#include "converters/terrain/geomipmaps.h"

#include <random>

#include "testing/support.h"

namespace ogrecook::terrain {
namespace {

TEST_CASE("no sample is farther from a level than that level's error") {
    constexpr uint32_t kSide = 17;
    std::vector<uint16_t> heights(kSide * kSide);
    std::minstd_rand random(1);
    for (uint16_t& height : heights) height = 1000 + random() % 500;
    const Geomipmaps measured = measureGeomipmaps({.cells = 16, .tileCells = 16, .levels = 5}, heights);

    const auto at = [&](uint32_t i, uint32_t j) { return static_cast<float>(heights[j * kSide + i]); };
    for (uint32_t level = 0; level < 5; ++level) {
        const uint32_t step = 1U << level;
        float worst = 0;
        for (uint32_t sample = 0; sample < heights.size(); ++sample) {
            const uint32_t i = std::min(sample % kSide, 15U) / step * step;
            const uint32_t j = std::min(sample / kSide, 15U) / step * step;
            const float x = static_cast<float>(sample % kSide - i) / static_cast<float>(step);
            const uint32_t row = sample / kSide;
            const float z = static_cast<float>(row - j) / static_cast<float>(step);
            const float drawn = x + z <= 1 ? (1 - x - z) * at(i, j) + x * at(i + step, j) + z * at(i, j + step)
                                           : (x + z - 1) * at(i + step, j + step) + (1 - z) * at(i + step, j) +
                                                 (1 - x) * at(i, j + step);
            worst = std::max(worst, std::abs(drawn - static_cast<float>(heights[sample])));
        }
        CHECK(measured.errors[level] >= worst);
        if (level <= 1) CHECK(measured.errors[level] == worst);
    }
}

TEST_CASE("the quadtree holds the heights of each square, borders included") {
    std::vector<uint16_t> heights(25, 10);
    heights[2] = 90;  // between the first two tiles
    heights[24] = 5;
    const Geomipmaps measured = measureGeomipmaps({.cells = 4, .tileCells = 2, .levels = 2}, heights);
    std::string ranges;
    for (const pack::HeightRange range : measured.quadtree)
        ranges += fmt::format("{}-{} ", range.lowest, range.highest);
    CHECK(ranges == "5-90 10-90 10-90 10-10 5-10 ");
}

}  // namespace
}  // namespace ogrecook::terrain
