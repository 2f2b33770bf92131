#pragma once

#include "formats/pack/worlds.h"
#include "runtime/stage/part.h"

namespace ogrecook::runtime {

// A tile as it is to be drawn.
struct TerrainTile {
    uint32_t column = 0;
    uint32_t row = 0;
    uint32_t level = 0;
    // Toward -X, +X, -Z and +Z. Along a border, the coarser of the two tiles decides the vertices.
    std::array<uint32_t, 4> neighbourLevels{};
};

// A checked view of a terrain in a pack.
class Ground {
public:
    // The most vertices that one view gets. Beyond them the pixel error is doubled until the tiles fit.
    static constexpr size_t kMaxVertices = size_t{4} << 20;

    // Throws if the record's sizes do not agree.
    Ground(const pack::Pack& pack, const pack::Terrain& terrain);

    pack::Box bounds() const { return boundsOf({}); }
    pack::Index material() const { return terrain_.material; }

    // The tiles in sight, near ones first, each at the coarsest level whose error stays within the pixel limit.
    std::vector<TerrainTile> tilesIn(const View& view) const;
    // One mesh of them all, without cracks or T-junctions.
    Geometry mesh(std::span<const TerrainTile> tiles, FrameMemory& memory) const;

private:
    // A node of the quadtree.
    struct Square {
        uint32_t depth = 0;
        uint32_t column = 0;
        uint32_t row = 0;
    };
    struct Streams;

    pack::Box boundsOf(const Square& square) const;
    void collectTiles(const Square& square, const View& view, std::vector<TerrainTile>& tiles) const;
    uint32_t levelOf(uint32_t column, uint32_t row, const View& view, float pixelError) const;
    size_t vertexCountOf(const TerrainTile& tile) const;
    glm::vec3 normalAt(uint32_t i, uint32_t j) const;
    void writeVertices(const TerrainTile& tile, const Streams& streams, size_t vertex) const;

    uint32_t heightAt(uint32_t i, uint32_t j) const { return heights_[size_t{j} * (terrain_.cells + 1) + i]; }
    glm::vec3 pointAt(uint32_t i, uint32_t height, uint32_t j) const {
        return glm::vec3(0, terrain_.baseHeight, 0) + terrain_.scale * glm::vec3(i, height, j);
    }

    const pack::Terrain& terrain_;
    std::span<const uint16_t> heights_;
    std::span<const pack::HeightRange> quadtree_;
    std::span<const float> errors_;
    uint32_t tileDepth_ = 0;
};

}  // namespace ogrecook::runtime
