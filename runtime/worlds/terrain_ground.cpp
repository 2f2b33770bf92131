#include "runtime/worlds/terrain_ground.h"

#include <algorithm>
#include <bit>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace ogrecook::runtime {

Ground::Ground(const pack::Pack& pack, const pack::Terrain& terrain)
    : terrain_(terrain),
      heights_(pack[terrain.heights]),
      quadtree_(pack[terrain.quadtree]),
      errors_(pack[terrain.errors]) {
    if (!std::has_single_bit(terrain.cells) || !std::has_single_bit(terrain.tileCells) ||
        terrain.cells > pack::kMaxTerrainCells ||
        terrain.tileCells > std::min(terrain.cells, pack::kMaxTerrainTileCells) || terrain.levels == 0 ||
        terrain.levels > std::bit_width(terrain.tileCells)) {
        pack.refuse("a terrain's size, tile size and levels do not go together");
    }
    tileDepth_ = std::countr_zero(terrain.cells / terrain.tileCells);
    if (heights_.size() != size_t{terrain.cells + 1} * (terrain.cells + 1) ||
        quadtree_.size() != pack::quadtreeIndex(tileDepth_ + 1, 0, 0) ||
        errors_.size() != size_t{terrain.levels} << (2 * tileDepth_)) {
        pack.refuse("a terrain's arrays do not match its size");
    }
    if (terrain.material >= pack.all<pack::Material>().size()) pack.refuse("a terrain lacks its material");
}

pack::Box Ground::boundsOf(const Square& square) const {
    const pack::HeightRange range = quadtree_[pack::quadtreeIndex(square.depth, square.column, square.row)];
    const uint32_t cells = terrain_.cells >> square.depth;
    pack::Box box;
    box.add(pointAt(square.column * cells, range.lowest, square.row * cells));
    box.add(pointAt((square.column + 1) * cells, range.highest, (square.row + 1) * cells));
    return box;
}

void Ground::collectTiles(const Square& square, const View& view, std::vector<TerrainTile>& tiles) const {
    const pack::Box box = boundsOf(square);
    if (!view.sees(box)) return;
    if (square.depth == tileDepth_) return tiles.push_back({square.column, square.row});

    const uint32_t nearest = (view.eye.x > box.centre().x ? 1 : 0) + (view.eye.z > box.centre().z ? 2 : 0);
    for (uint32_t turn = 0; turn < 4; ++turn) {
        const uint32_t quarter = nearest ^ turn;
        collectTiles({square.depth + 1, 2 * square.column + quarter % 2, 2 * square.row + quarter / 2}, view, tiles);
    }
}

uint32_t Ground::levelOf(uint32_t column, uint32_t row, const View& view, float pixelError) const {
    // There is nothing to meet beyond the rim, which unsigned numbers reach on both sides.
    if (std::max(column, row) >> tileDepth_ != 0) return 0;
    const pack::Box box = boundsOf({tileDepth_, column, row});
    const float distance = view.projection == pack::Projection::Perspective
                               ? glm::distance(view.eye, glm::clamp(view.eye, box.low, box.high))
                               : 1;
    const float pixelsPerStep = std::abs(terrain_.scale.y) * view.pixelsPerUnit();
    const float* errors = &errors_[((size_t{row} << tileDepth_) + column) * terrain_.levels];
    // Light and fog are worked out at vertices, so even flat ground needs more of them nearby.
    constexpr float kCellPixelsPerErrorPixel = 24;
    const float cellPixels = std::max(terrain_.scale.x, terrain_.scale.z) * view.pixelsPerUnit();
    const auto suffices = [&](uint32_t level) {
        const float pixels = std::max(errors[level] * pixelsPerStep,
                                      cellPixels * static_cast<float>(1U << level) / kCellPixelsPerErrorPixel);
        return pixels <= pixelError * distance;
    };
    uint32_t level = 0;
    while (level + 1 < terrain_.levels && suffices(level + 1)) ++level;
    return level;
}

std::vector<TerrainTile> Ground::tilesIn(const View& view) const {
    constexpr int kMaxDoublings = 24;
    constexpr float kLeastRaisedError = 0.25F;
    std::vector<TerrainTile> tiles;
    collectTiles({}, view, tiles);

    float pixelError = terrain_.maxPixelError;
    for (int doublings = 0;; ++doublings) {
        size_t vertexCount = 0;
        for (TerrainTile& tile : tiles) {
            tile.level = levelOf(tile.column, tile.row, view, pixelError);
            vertexCount += vertexCountOf(tile);
        }
        if (vertexCount <= kMaxVertices || doublings == kMaxDoublings) break;
        pixelError = std::max(2 * pixelError, kLeastRaisedError);
    }
    for (TerrainTile& tile : tiles) {
        tile.neighbourLevels = {
            levelOf(tile.column - 1, tile.row, view, pixelError), levelOf(tile.column + 1, tile.row, view, pixelError),
            levelOf(tile.column, tile.row - 1, view, pixelError), levelOf(tile.column, tile.row + 1, view, pixelError)};
    }
    return tiles;
}

}  // namespace ogrecook::runtime
