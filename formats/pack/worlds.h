#pragma once

// Indoor maps and heightmap terrain. Both lie in world space, under no node.

#include "formats/pack/scene.h"

namespace ogrecook::pack {

// The coordinate sets of a map's vertices. The runtime supplies the last, inside fog volumes.
inline constexpr std::uint32_t kMapTextureSet = 0;
inline constexpr std::uint32_t kMapLightmapSet = 1;
inline constexpr std::uint32_t kMapFogSet = 2;

struct MapNode {
    glm::vec4 plane{0};  // dot(plane, (point, 1)) is positive in front
    // In front and behind: a later node, or if negative the leaf ~child.
    std::array<std::int32_t, 2> children{};
};

struct MapLeaf {
    Index cluster = kNone;  // kNone inside walls
    Range<Index> surfaces;  // in Map::leafSurfaces
};

// What is culled as one.
struct MapSurface {
    Box bounds;                    // of wherever deforms may take it
    Range<std::uint32_t> indices;  // among its batch's
    Bool inLeaves = true;          // off for doors and platforms, which only the frustum culls
};

// The surfaces of one material.
struct MapBatch {
    Index submesh = 0;
    Range<MapSurface> surfaces;  // in Map::surfaces
    Index fog = kNone;           // in Map::fogs
    Index sky = kNone;           // in Map::skies; if set, the surfaces are windows onto it and are not drawn
};

// Fog coordinates are (kFogMargin.x + depth / (kFogReach * opaqueDistance), kFogMargin.y + share * kFogShareSpan),
// where share is how much of the line of sight runs through the fog. This is the layout of Quake 3's table, whose
// coarse steps are part of the game's look.
inline constexpr glm::vec2 kFogMargin{1.0F / 512, 1.0F / 32};
inline constexpr float kFogReach = 8;
inline constexpr float kFogShareSpan = 1 - 2 * kFogMargin.y;

struct MapFog {
    glm::vec4 surface{0, 0, 0, 1};  // dot(surface, (point, 1)) is how deep a point lies in the fog
    float opaqueDistance = 1;
};

struct MapSky {
    // Materials toward +X, -X, +Y, -Y, +Z and -Z, or kNone. The batch's own material is the clouds.
    std::array<Index, kCubeFaces> box{kNone, kNone, kNone, kNone, kNone, kNone};
    float cloudHeight = 512;
};

struct Map {
    static constexpr TableId kTable{"QMAP", 1};

    Text name;
    Text entities;  // as the map has them, for a game to read
    Box bounds;
    Array<MapNode> nodes;
    Array<MapLeaf> leaves;
    Array<Index> leafSurfaces;
    Array<MapSurface> surfaces;
    Array<MapBatch> batches;
    Array<MapFog> fogs;
    Array<MapSky> skies;
    // A row for each cluster, with a bit for each that it may see, the lowest first. Empty if all see all.
    Array<std::uint8_t> visibility;
    std::uint32_t visibilityRowBytes = 0;
};

inline constexpr std::uint32_t kMaxTerrainCells = 16384;
inline constexpr std::uint32_t kMaxTerrainTileCells = 256;

struct HeightRange {
    std::uint16_t lowest = 0;
    std::uint16_t highest = 0;
};

// The position of a square in Terrain::quadtree, among the 2^depth by 2^depth of its depth.
constexpr std::size_t quadtreeIndex(std::uint32_t depth, std::uint32_t column, std::uint32_t row) {
    return ((std::size_t{1} << (2 * depth)) - 1) / 3 + (std::size_t{row} << depth) + column;
}

// Sample (i, j) is the point (0, baseHeight, 0) + scale * (i, heights[j * (cells + 1) + i], j). Level n of a tile
// keeps every 2^n-th sample, and splits each cell along the diagonal from (i + 1, j) to (i, j + 1).
struct Terrain {
    static constexpr TableId kTable{"TERR", 1};

    Text name;
    std::uint32_t cells = 1;      // a side; a power of two
    std::uint32_t tileCells = 1;  // likewise
    std::uint32_t levels = 1;
    glm::vec3 scale{1};
    float baseHeight = 0;
    Array<std::uint16_t> heights;
    Array<HeightRange> quadtree;  // from the whole terrain down to its tiles
    // By tile in rows, then by level: the most by which the level is off, in steps of height. It never falls.
    Array<float> errors;
    float maxPixelError = 1;

    Index material = 0;
    Bool hasNormals = false;
    // Set 0 is worldUvStep * (i, j), and set 1 is detailUvStep * (i, j).
    glm::vec2 worldUvStep{0};
    glm::vec2 detailUvStep{0};
};

}  // namespace ogrecook::pack
