#include "formats/terrain/heightmap.h"

#include <algorithm>
#include <cmath>

#include "formats/image/encode.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook::terrain {
namespace {

constexpr uint32_t kRampSide = 33;

std::vector<uint16_t> rampOf(int first, int step) {
    std::vector<uint16_t> samples(kRampSide * kRampSide);
    for (size_t i = 0; i < samples.size(); ++i) samples[i] = first + step * i;
    return samples;
}

TEST_CASE("a 16-bit ramp across 255 and 256 keeps rising, in every format") {
    const std::vector<uint16_t> ramp = rampOf(200, 1);
    Diagnostics diagnostics;
    CHECK(
        readImageHeightmap(encodePng(GreyImage{kRampSide, kRampSide, 16, false, ramp}), "a.png", diagnostics).samples ==
        ramp);
    CHECK(readRawHeightmap(asBytes(ramp), "a.raw", {}, diagnostics).samples == ramp);
    Bytes swapped(asBytes(ramp).begin(), asBytes(ramp).end());
    reverseWords(swapped, 2);
    CHECK(readRawHeightmap(swapped, "a.raw", {RawFormat::BigEndianWord}, diagnostics).samples == ramp);
    CHECK(diagnostics.items().empty());

    readRawHeightmap(swapped, "a.raw", {}, diagnostics);
    REQUIRE(diagnostics.count("terrain/byte-order") == 1);
    CHECK(testing::contains(diagnostics.items()[0].message, "implausibly rough"));
}

TEST_CASE("ground that is really steep, or has eight bits in sixteen, is not blamed on its byte order") {
    std::vector<uint16_t> coarse = rampOf(0, 256);
    std::vector<uint16_t> steep = rampOf(0, 1);
    for (size_t i = 0; i < steep.size(); ++i) steep[i] = 30000 + 25000 * std::sin(0.1 * i);
    Diagnostics diagnostics;
    readRawHeightmap(asBytes(coarse), "a.raw", {}, diagnostics);
    readRawHeightmap(asBytes(steep), "a.raw", {}, diagnostics);
    CHECK(diagnostics.items().empty());
}

TEST_CASE("a RAW file's layout follows from its length") {
    Diagnostics diagnostics;
    const Heightmap bytes = readRawHeightmap(Bytes(25, 255), "a.raw", {}, diagnostics);
    CHECK(bytes.columns == 5);
    CHECK(bytes.samples[0] == 65535);

    std::vector<float> metres{-10, 0, 30, 0, 0, 0, 0, 0, 0};
    const Heightmap floats = readRawHeightmap(asBytes(metres), "a.raw", {}, diagnostics);
    CHECK(floats.columns == 3);
    CHECK(floats.base == -10);
    CHECK(floats.span == 40);
    CHECK(floats.samples[1] == 16384);

    CHECK(testing::thrownBy([&] { readRawHeightmap(Bytes(30), "a.raw", {}, diagnostics); }).code == "terrain/raw-size");
    CHECK(readRawHeightmap(Bytes(30), "a.raw", {{}, 5, 3}, diagnostics).samples.size() == 15);
    metres[4] = NAN;
    CHECK(testing::thrownBy([&] { readRawHeightmap(asBytes(metres), "a.r32", {}, diagnostics); }).place.offset == 16U);
}

TEST_CASE("a damaged RAW file is read or refused") {
    const std::vector<float> heights(81, 2.5F);
    const auto outcome = testing::parseDamaged(asBytes(heights), [](const Blob& bytes) {
        Diagnostics diagnostics;
        const Heightmap map = readRawHeightmap(bytes.bytes(), "a.raw", {}, diagnostics);
        CHECK(map.samples.size() == size_t{map.columns} * map.rows);
    });
    CHECK(outcome.truncationsRefused > 0);
}

}  // namespace
}  // namespace ogrecook::terrain
