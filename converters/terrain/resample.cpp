#include "converters/terrain/resample.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "formats/base/parallel.h"
#include "formats/terrain/terrain_config.h"

namespace ogrecook::terrain {
namespace {

// The share of each of some neighbouring samples in a new one.
struct Taps {
    size_t first = 0;
    std::vector<float> weights;
};

std::vector<Taps> tapsAlong(uint32_t oldCount, uint32_t newCount) {
    const double last = oldCount - 1;
    const double step = last / (newCount - 1);
    std::vector<Taps> all(newCount);
    for (uint32_t i = 0; i < newCount; ++i) {
        const double centre = std::min(i * step, last);
        // The tent narrows at the rim, where a lopsided one would flatten slopes.
        const double radius = std::max(1.0, std::min({step, centre, last - centre}));
        Taps& taps = all[i];
        taps.first = static_cast<size_t>(std::max(0.0, std::floor(centre - radius) + 1));
        for (double at = taps.first; at <= last && at < centre + radius; ++at) {
            taps.weights.push_back(1 - std::abs(at - centre) / radius);
        }
        const float sum = std::accumulate(taps.weights.begin(), taps.weights.end(), 0.0F);
        for (float& weight : taps.weights) weight /= sum;
    }
    return all;
}

}  // namespace

uint32_t nearestGridSide(uint32_t side) {
    const uint32_t cells = std::clamp(side, 2U, kMaxSide) - 1;
    const uint32_t below = std::bit_floor(cells);
    return (cells - below < 2 * below - cells ? below : 2 * below) + 1;
}

Heightmap resampled(const Heightmap& map, uint32_t side) {
    constexpr size_t kRowsPerTask = 32;
    const std::vector<Taps> across = tapsAlong(map.columns, side);
    const std::vector<Taps> down = tapsAlong(map.rows, side);
    Heightmap result{side, side, std::vector<uint16_t>(size_t{side} * side), map.base, map.span, map.wasFloat};
    parallelRanges(side, kRowsPerTask, [&](size_t begin, size_t end) {
        for (size_t row = begin; row < end; ++row) {
            std::vector<float> line(map.columns);
            const uint16_t* source = &map.samples[down[row].first * map.columns];
            for (const float weight : down[row].weights) {
                for (float& sum : line) sum += weight * static_cast<float>(*source++);
            }
            uint16_t* target = &result.samples[row * side];
            for (const auto& [first, weights] : across) {
                const float height = std::inner_product(weights.begin(), weights.end(), &line[first], 0.5F);
                *target++ = static_cast<uint16_t>(std::min(height, Heightmap::kHighestSample));
            }
        }
    });
    return result;
}

}  // namespace ogrecook::terrain
