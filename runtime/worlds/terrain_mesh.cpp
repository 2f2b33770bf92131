#include <algorithm>
#include <glm/geometric.hpp>

#include "formats/base/parallel.h"
#include "runtime/worlds/terrain_ground.h"

namespace ogrecook::runtime {
namespace {

// Each border vertex that the coarser neighbour lacks is merged into the nearest that it has. Ties go toward the
// tile's first corner on the borders that meet there, and toward its last on the other two, so that no triangle in a
// corner is turned over.
uint32_t stitchedVertex(const TerrainTile& tile, uint32_t cells, uint32_t x, uint32_t z) {
    const auto merged = [&](uint32_t along, size_t side) {
        const uint32_t shift = std::max(tile.neighbourLevels[side], tile.level) - tile.level;
        const uint32_t stride = 1U << shift;
        return (along + (side % 2 == 0 ? stride - 1 : stride) / 2) >> shift << shift;
    };
    if (x == 0 || x == cells) return merged(z, x == 0 ? 0 : 1) * (cells + 1) + x;
    if (z == 0 || z == cells) return z * (cells + 1) + merged(x, z == 0 ? 2 : 3);
    return z * (cells + 1) + x;
}

void writeTileIndices(const TerrainTile& tile, uint32_t cells, uint32_t firstVertex, uint32_t* next) {
    for (uint32_t z = 0; z < cells; ++z) {
        for (uint32_t x = 0; x < cells; ++x) {
            const auto corner = [&](uint32_t right, uint32_t down) {
                return firstVertex + stitchedVertex(tile, cells, x + right, z + down);
            };
            const uint32_t below = corner(0, 1);
            const uint32_t beside = corner(1, 0);
            for (const uint32_t index : {corner(0, 0), below, beside, below, corner(1, 1), beside}) *next++ = index;
        }
    }
}

}  // namespace

struct Ground::Streams {
    std::span<glm::vec3> positions;
    std::span<glm::vec3> normals;
    std::span<glm::vec2> worldUvs;
    std::span<glm::vec2> detailUvs;
};

size_t Ground::vertexCountOf(const TerrainTile& tile) const {
    const size_t side = (terrain_.tileCells >> tile.level) + 1;
    return side * side;
}

// From the nearest samples, whatever the tile and its level, so that light is continuous across borders.
glm::vec3 Ground::normalAt(uint32_t i, uint32_t j) const {
    const auto point = [&](uint32_t x, uint32_t z) { return glm::vec3(x, heightAt(x, z), z); };
    const glm::vec3 alongX = point(std::min(i + 1, terrain_.cells), j) - point(std::max(i, 1U) - 1, j);
    const glm::vec3 alongZ = point(i, std::min(j + 1, terrain_.cells)) - point(i, std::max(j, 1U) - 1);
    return unitOrZero(glm::cross(alongZ * terrain_.scale, alongX * terrain_.scale));
}

void Ground::writeVertices(const TerrainTile& tile, const Streams& streams, size_t vertex) const {
    const uint32_t cells = terrain_.tileCells;
    const uint32_t step = 1U << tile.level;
    for (uint32_t j = tile.row * cells; j <= (tile.row + 1) * cells; j += step) {
        for (uint32_t i = tile.column * cells; i <= (tile.column + 1) * cells; i += step, ++vertex) {
            streams.positions[vertex] = pointAt(i, heightAt(i, j), j);
            streams.worldUvs[vertex] = terrain_.worldUvStep * glm::vec2(i, j);
            streams.detailUvs[vertex] = terrain_.detailUvStep * glm::vec2(i, j);
            if (terrain_.hasNormals) streams.normals[vertex] = normalAt(i, j);
        }
    }
}

Geometry Ground::mesh(std::span<const TerrainTile> tiles, FrameMemory& memory) const {
    constexpr size_t kTilesPerTask = 16;
    struct Start {
        size_t vertex = 0;
        size_t index = 0;
    };
    std::vector<Start> starts(1);
    for (const TerrainTile& tile : tiles) {
        const size_t cells = terrain_.tileCells >> tile.level;
        starts.push_back({starts.back().vertex + vertexCountOf(tile), starts.back().index + 6 * cells * cells});
    }
    const size_t vertexCount = starts.back().vertex;
    const Streams streams{memory.allocate<glm::vec3>(vertexCount),
                          memory.allocate<glm::vec3>(terrain_.hasNormals ? vertexCount : 0),
                          memory.allocate<glm::vec2>(vertexCount), memory.allocate<glm::vec2>(vertexCount)};
    const std::span<uint32_t> indices = memory.allocate<uint32_t>(starts.back().index);
    parallelRanges(tiles.size(), kTilesPerTask, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            writeVertices(tiles[i], streams, starts[i].vertex);
            writeTileIndices(tiles[i], terrain_.tileCells >> tiles[i].level, starts[i].vertex,
                             &indices[starts[i].index]);
        }
    });

    Geometry geometry;
    geometry.vertices.positions = streams.positions;
    geometry.vertices.normals = streams.normals;
    geometry.vertices.coordinates[0] = streams.worldUvs;
    geometry.vertices.coordinates[1] = streams.detailUvs;
    geometry.indices = indices;
    return geometry;
}

}  // namespace ogrecook::runtime
