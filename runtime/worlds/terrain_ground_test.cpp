#include "runtime/worlds/terrain_ground.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>

#include "formats/pack/writer.h"
#include "testing/support.h"

namespace ogrecook::runtime {
namespace {

constexpr uint32_t kCliffCells = 16;
constexpr uint32_t kCliffLevels = 4;

// Two by two tiles, with a cliff that runs obliquely across them.
pack::Pack cliffPack(uint32_t cells = kCliffCells) {
    std::vector<uint16_t> heights;
    for (uint32_t j = 0; j <= kCliffCells; ++j) {
        for (uint32_t i = 0; i <= kCliffCells; ++i) heights.push_back((2 * i + j > 19 ? 500 : 0) + i * j % 7);
    }
    pack::Writer writer;
    writer.add(pack::Terrain{.cells = cells,
                             .tileCells = kCliffCells / 2,
                             .levels = kCliffLevels,
                             .heights = writer.addArray(heights),
                             .quadtree = writer.addArray(std::vector<pack::HeightRange>(5)),
                             .errors = writer.addArray(std::vector<float>(4 * kCliffLevels)),
                             .material = writer.add(pack::Material()),
                             .hasNormals = true});
    return {Blob::from(writer.finishWhole()), "cliff.pack"};
}

// A surface without gaps uses each inner edge once in each direction, and one that is not folded faces upward.
bool isWholeAndUpright(const Geometry& mesh) {
    const auto onRim = [](float a, float b) { return a == b && (a == 0 || a == kCliffCells); };
    std::map<std::array<float, 4>, int> balance;
    for (size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](size_t k) { return mesh.vertices.positions[mesh.indices[first + k % 3]]; };
        if (glm::cross(corner(1) - corner(0), corner(2) - corner(0)).y < 0) return false;
        for (size_t k = 0; k < 3; ++k) {
            const glm::vec3 from = corner(k);
            const glm::vec3 to = corner(k + 1);
            if (onRim(from.x, to.x) || onRim(from.z, to.z)) continue;
            ++balance[{from.x, from.z, to.x, to.z}];
            --balance[{to.x, to.z, from.x, from.z}];
        }
    }
    return std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

TEST_CASE("a cliff across tiles has no gap at any mix of levels, and one normal at each point") {
    const pack::Pack pack = cliffPack();
    const Ground ground(pack, pack.at<pack::Terrain>(0));
    std::map<std::pair<float, float>, glm::vec3> normals;
    bool normalsAgree = true;
    for (uint32_t mix = 0; mix < 256; ++mix) {
        const auto level = [&](uint32_t column, uint32_t row) {
            return column < 2 && row < 2 ? mix >> (2 * column + 4 * row) & 3 : 0;
        };
        std::vector<TerrainTile> tiles;
        for (const uint32_t z : {0, 1}) {
            for (const uint32_t x : {0, 1}) {
                tiles.push_back(
                    {x, z, level(x, z), {level(x - 1, z), level(x + 1, z), level(x, z - 1), level(x, z + 1)}});
            }
        }
        FrameMemory memory;
        const Geometry mesh = ground.mesh(tiles, memory);
        CHECK_MESSAGE(isWholeAndUpright(mesh), "levels ", mix);
        for (size_t i = 0; i < mesh.vertices.positions.size(); ++i) {
            const glm::vec3 point = mesh.vertices.positions[i];
            const glm::vec3 normal = mesh.vertices.normals[i];
            normalsAgree &= normals.try_emplace({point.x, point.z}, normal).first->second == normal && normal.y > 0;
        }
    }
    CHECK(normalsAgree);
}

TEST_CASE("a terrain whose arrays are too short is refused") {
    const pack::Pack pack = cliffPack(2 * kCliffCells);
    CHECK(testing::thrownBy([&] { Ground(pack, pack.at<pack::Terrain>(0)).bounds(); }).code == "pack/invalid");
}

}  // namespace
}  // namespace ogrecook::runtime
