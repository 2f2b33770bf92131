// meshoptimizer sums its errors in floats over the unit cube, so it cannot tell apart those below a few ten-thousandths
// of the mesh's size, and on a dense mesh it collapses edges at random. A small tile fills that cube on its own. So
// dense meshes are reduced in tiles with locked borders, cut elsewhere in each round; this also uses every thread.

#include "converters/geometry/reduce.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <limits>

#include "converters/geometry/groups.h"
#include "converters/geometry/placed_triangles.h"
#include "converters/geometry/surface.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

constexpr size_t kMostTrianglesInTile = 1024;
// In one round. Beyond this, what a first collapse costs says little about a tile.
constexpr double kLeastShareKept = 0.25;

// Triangles with vertices of their own. Unused ones would cost time, and pin the others of their place.
struct Tile {
    Tile() = default;
    Tile(const std::vector<Vec3>& allPositions, std::vector<uint32_t> triangles, Renumbering& local)
        : corners(std::move(triangles)) {
        local.clear();
        local.apply(corners);
        originals = local.originals();
        positions = gathered(allPositions, originals);
    }

    float extent() const { return meshopt_simplifyScale(&positions[0].x, positions.size(), sizeof(Vec3)); }

    std::vector<uint32_t> reduced(size_t triangleCount, float mostError, unsigned options) const {
        const float size = extent();
        std::vector<uint32_t> result = corners;
        if (3 * triangleCount < corners.size() && size > 0) {
            result.resize(meshopt_simplify(result.data(), result.data(), result.size(), &positions[0].x,
                                           positions.size(), sizeof(Vec3), 3 * triangleCount,
                                           std::min(mostError / size, 1.0F), options, nullptr));
        }
        replaceEach(result, originals);
        return result;
    }

    std::vector<uint32_t> corners;
    std::vector<uint32_t> originals;
    std::vector<Vec3> positions;
};

// Cuts across the longest side, at a share of its length, until the parts are small.
std::vector<std::span<PlacedTriangle>> cutIntoTiles(std::span<PlacedTriangle> triangles, float share) {
    if (triangles.size() <= kMostTrianglesInTile) return {triangles};
    const Spread spread = widestSpread(triangles);
    const float cut = spread.low + share * (spread.high - spread.low);
    size_t count = std::partition(triangles.begin(), triangles.end(),
                                  [&](const PlacedTriangle& each) { return each.place[spread.axis] < cut; }) -
                   triangles.begin();
    if (count == 0 || count == triangles.size()) count = triangles.size() / 2;
    std::array<std::vector<std::span<PlacedTriangle>>, 2> halves;
    parallelFor(2, [&](size_t half) {
        halves[half] = cutIntoTiles(half == 0 ? triangles.first(count) : triangles.subspan(count), share);
    });
    append(halves[0], std::move(halves[1]));
    return std::move(halves[0]);
}

// How much each vertex is needed: the root of the error of its cheapest collapse, since along a curve the count of
// vertices goes with the root of the error allowed.
std::vector<float> vertexNeeds(const Tile& tile) {
    // The planes of a vertex's faces, summed by area. They pass through the vertex, so nothing cancels.
    std::vector<Mat3> planes(tile.positions.size(), Mat3(0));
    for (size_t corner = 0; corner < tile.corners.size(); corner += 3) {
        const Vec3 normal = faceNormal(tile.positions, &tile.corners[corner]);
        const Mat3 plane = glm::outerProduct(normal, unitOrZero(normal));
        for (size_t i = 0; i < 3; ++i) planes[tile.corners[corner + i]] += plane;
    }
    std::vector<float> needs(planes.size(), std::numeric_limits<float>::max());
    for (uint32_t corner = 0; corner < tile.corners.size(); ++corner) {
        const uint32_t vertex = tile.corners[corner];
        const Vec3 step = tile.positions[tile.corners[nextCorner(corner)]] - tile.positions[vertex];
        needs[vertex] = std::min(needs[vertex], std::abs(glm::dot(step, planes[vertex] * step)));
    }
    for (size_t vertex = 0; vertex < needs.size(); ++vertex) {
        const float area = planes[vertex][0][0] + planes[vertex][1][1] + planes[vertex][2][2];
        needs[vertex] = area > 0 ? std::sqrt(std::sqrt(needs[vertex] / area)) : 0;
    }
    return needs;
}

// Shares the triangles out so that each tile comes to about the same error.
std::vector<size_t> tileQuotas(const std::vector<Tile>& tiles, size_t triangleCount) {
    // A few quantiles stand for a tile's vertices.
    constexpr size_t kQuantiles = 16;
    std::vector<std::array<float, kQuantiles>> needs(tiles.size());
    parallelFor(tiles.size(), [&](size_t index) {
        std::vector<float> all = vertexNeeds(tiles[index]);
        std::sort(all.begin(), all.end());
        for (size_t i = 0; i < kQuantiles; ++i) needs[index][i] = all[(2 * i + 1) * all.size() / (2 * kQuantiles)];
    });
    std::vector<size_t> quotas(tiles.size());
    const auto shareOut = [&](double fullNeed) {
        size_t total = 0;
        for (size_t index = 0; index < tiles.size(); ++index) {
            constexpr double kLeastNeed = 1e-20;  // so that flat tiles give way first, but only as far as they must
            double share = 0;
            for (const float need : needs[index]) {
                share += std::clamp((need + kLeastNeed) / fullNeed, kLeastShareKept, 1.0);
            }
            total += quotas[index] = std::ceil(share / kQuantiles * tiles[index].corners.size() / 3);
        }
        return total;
    };
    constexpr int kBisections = 32;
    double low = 1e-21;
    double high = 1e21;
    for (int step = 0; step < kBisections; ++step) {
        const double middle = std::sqrt(low * high);
        (shareOut(middle) > triangleCount ? low : high) = middle;
    }
    shareOut(high);
    return quotas;
}

std::vector<uint32_t> reduceInTiles(const std::vector<Vec3>& positions, const std::vector<uint32_t>& corners,
                                    size_t triangleCount, float mostError) {
    std::vector<PlacedTriangle> placed = placeTriangles(positions, corners);
    // The count differs from round to round, and so the cuts do.
    const float cutShare = 0.4F + 0.2F * static_cast<float>(placed.size() % 97) / 97;
    const std::vector<std::span<PlacedTriangle>> parts = cutIntoTiles(placed, cutShare);

    constexpr size_t kTasks = 16;
    std::vector<Tile> tiles(parts.size());
    parallelRanges(tiles.size(), tiles.size() / kTasks + 1, [&](size_t begin, size_t end) {
        Renumbering local(positions.size());
        for (size_t index = begin; index < end; ++index) {
            tiles[index] = Tile(positions, cornersOfPlaced(parts[index], corners), local);
        }
    });
    const std::vector<size_t> quotas = tileQuotas(tiles, triangleCount);
    parallelFor(tiles.size(), [&](size_t index) {
        tiles[index].corners = tiles[index].reduced(quotas[index], mostError, meshopt_SimplifyLockBorder);
    });
    std::vector<uint32_t> result;
    result.reserve(corners.size());
    for (const Tile& tile : tiles) result.insert(result.end(), tile.corners.begin(), tile.corners.end());
    return result;
}

}  // namespace

std::vector<uint32_t> reduceTriangles(const std::vector<Vec3>& positions, std::vector<uint32_t> corners,
                                      size_t triangleCount, float mostError, std::span<const uint32_t> pinned) {
    // Another round for less than a five-hundredth is not worth its time.
    constexpr size_t kNearEnough = 500;
    const bool tiled = corners.size() > 3 * kMostTrianglesUntiled;
    while (corners.size() > 3 * kMostTrianglesUntiled) {
        const size_t before = corners.size() / 3;
        if (before <= triangleCount + triangleCount / kNearEnough) return corners;
        const size_t goal = std::max(triangleCount, before * 2 / 5);
        corners = reduceInTiles(positions, corners, goal, mostError);
        // Borders, seams or the bound hold the tiles back.
        if (before - corners.size() / 3 < (before - goal) / 4 + 1) break;
    }
    if (corners.size() <= 3 * triangleCount) return corners;
    Renumbering local(positions.size());
    Tile whole(positions, corners, local);
    // The simplifier never moves a vertex that shares its place with an unused one.
    for (const uint32_t vertex : pinned) whole.positions.push_back(positions[vertex]);
    constexpr float kLeastErrorTold = 1e-3F;
    if (tiled && mostError < kLeastErrorTold * whole.extent()) return corners;
    return whole.reduced(triangleCount, mostError, 0);
}

}  // namespace ogrecook
