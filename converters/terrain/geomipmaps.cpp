#include "converters/terrain/geomipmaps.h"

#include <algorithm>
#include <bit>

#include "formats/base/parallel.h"

namespace ogrecook::terrain {
namespace {

// One tile among all the heights.
struct TileSamples {
    const uint16_t* first;
    size_t rowStride;
    size_t cells;

    const uint16_t* row(size_t j) const { return first + j * rowStride; }
};

pack::HeightRange rangeOf(const TileSamples& tile) {
    uint16_t lowest = *tile.first;
    uint16_t highest = *tile.first;
    for (size_t j = 0; j <= tile.cells; ++j) {
        for (const uint16_t height : std::span(tile.row(j), tile.cells + 1)) {
            lowest = std::min(lowest, height);
            highest = std::max(highest, height);
        }
    }
    return {lowest, highest};
}

// The most by which a vertex `step` apart from its neighbours leaves the edge that replaces it at the next level.
float lossOfHalving(const TileSamples& tile, size_t step) {
    int twiceLoss = 0;
    const auto compare = [&](int dropped, int a, int b) {
        twiceLoss = std::max(twiceLoss, std::abs(2 * dropped - a - b));
    };
    for (size_t j = 0; j <= tile.cells; j += 2 * step) {
        const uint16_t* kept = tile.row(j);
        for (size_t i = step; i < tile.cells; i += 2 * step) compare(kept[i], kept[i - step], kept[i + step]);
        if (j == tile.cells) break;

        const uint16_t* between = tile.row(j + step);
        const uint16_t* next = tile.row(j + 2 * step);
        for (size_t i = 0; i <= tile.cells; i += 2 * step) compare(between[i], kept[i], next[i]);
        for (size_t i = step; i < tile.cells; i += 2 * step) compare(between[i], kept[i + step], next[i - step]);
    }
    return static_cast<float>(twiceLoss) / 2;
}

void mergeUpward(std::vector<pack::HeightRange>& quadtree, uint32_t tileDepth) {
    for (uint32_t depth = tileDepth; depth > 0; --depth) {
        for (uint32_t row = 0; row < 1U << depth; ++row) {
            for (uint32_t column = 0; column < 1U << depth; ++column) {
                const pack::HeightRange child = quadtree[pack::quadtreeIndex(depth, column, row)];
                pack::HeightRange& parent = quadtree[pack::quadtreeIndex(depth - 1, column / 2, row / 2)];
                parent = {std::min(parent.lowest, child.lowest), std::max(parent.highest, child.highest)};
            }
        }
    }
}

}  // namespace

Geomipmaps measureGeomipmaps(const pack::Terrain& terrain, std::span<const uint16_t> heights) {
    const size_t tilesPerSide = terrain.cells / terrain.tileCells;
    const uint32_t tileDepth = std::countr_zero(tilesPerSide);
    const size_t rowStride = terrain.cells + 1;
    Geomipmaps result{std::vector(pack::quadtreeIndex(tileDepth + 1, 0, 0), pack::HeightRange{UINT16_MAX, 0}),
                      std::vector<float>(tilesPerSide * tilesPerSide * terrain.levels)};
    parallelFor(tilesPerSide, [&](size_t row) {
        for (size_t column = 0; column < tilesPerSide; ++column) {
            const TileSamples tile{&heights[(row * rowStride + column) * terrain.tileCells], rowStride,
                                   terrain.tileCells};
            result.quadtree[pack::quadtreeIndex(tileDepth, column, row)] = rangeOf(tile);
            float* errors = &result.errors[(row * tilesPerSide + column) * terrain.levels];
            for (uint32_t level = 1; level < terrain.levels; ++level) {
                errors[level] = errors[level - 1] + lossOfHalving(tile, size_t{1} << (level - 1));
            }
        }
    });
    mergeUpward(result.quadtree, tileDepth);
    return result;
}

}  // namespace ogrecook::terrain
