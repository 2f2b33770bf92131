#include "converters/terrain/resample.h"

#include "testing/support.h"

namespace ogrecook::terrain {
namespace {

TEST_CASE("the nearest size is one more than a power of two") {
    CHECK(nearestGridSide(512) == 513);
    CHECK(nearestGridSide(513) == 513);
    CHECK(nearestGridSide(700) == 513);
    CHECK(nearestGridSide(1000) == 1025);
    CHECK(nearestGridSide(30000) == 16385);
}

TEST_CASE("resampling keeps a slope and its corners, whether it enlarges or shrinks") {
    Heightmap slope{41, 5, {}};
    for (uint32_t j = 0; j < slope.rows; ++j) {
        for (uint32_t i = 0; i < slope.columns; ++i) slope.samples.push_back(100 * i + 2000 * j);
    }
    const Heightmap square = resampled(slope, 9);
    for (uint32_t j = 0; j < 9; ++j) {
        for (uint32_t i = 0; i < 9; ++i) CHECK(square.samples[j * 9 + i] == 500 * i + 1000 * j);
    }
}

}  // namespace
}  // namespace ogrecook::terrain
