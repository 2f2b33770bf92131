#include "runtime/stage/sieve.h"

#include <algorithm>
#include <cstring>
#include <utility>
#include <vector>

#include "formats/base/lanes.h"
#include "runtime/stage/primitives.h"

namespace ogrecook::runtime {
namespace {

constexpr float kSubpixels = 256;  // along a pixel
// How far a device may place a corner from where it is placed here, in subpixels. Rounding accounts for two.
constexpr float kSubpixelDoubt = 8;
constexpr float kClipped = -1;

// In subpixels, with pixel centres on whole pixels. Negative only where clipped.
[[gnu::flatten]] std::vector<glm::vec2> sievePoints(std::span<const glm::vec3> positions, const glm::mat4& objectToClip,
                                                    const PixelRectangle& pixels) {
    const glm::vec2 half = glm::vec2(pixels.width, pixels.height) * (kSubpixels / 2);
    std::vector<glm::vec2> points(pack::roundUp(positions.size(), kLaneCount));
    for (std::size_t first = 0; first < positions.size(); first += kLaneCount) {
        const auto position = Vec3Lanes::from(first, positions.size(), [&](std::size_t at) { return positions[at]; });
        const Vec3Lanes clip = transformed(objectToClip, position);
        const Lanes w = transformedAlong(3, objectToClip, position);
        const IntLanes inside = (magnitude(clip.x) < w) & (magnitude(clip.y) < w) & (clip.z > 0) & (clip.z < w);
        const Lanes x = inside ? (clip.x / w + 1) * half.x + kSubpixels / 2 : kClipped;
        const Lanes y = inside ? (clip.y / w + 1) * half.y + kSubpixels / 2 : kClipped;
        for (std::size_t lane = 0; lane < kLaneCount; ++lane) points[first + lane] = {x[lane], y[lane]};
    }
    return points;
}

// One corner of each of four triangles.
struct CornerLanes {
    Lanes x;
    Lanes y;
};

IntLanes spansCentre(Lanes a, Lanes b, Lanes c) {
    const Lanes low = lesser(a, lesser(b, c)) - kSubpixelDoubt;
    const Lanes high = greater(a, greater(b, c)) + kSubpixelDoubt;
    return truncated(low / kSubpixels) != truncated(high / kSubpixels);
}

// `culledTurn` is 1 where anticlockwise triangles are culled, -1 for clockwise ones, and 0 for neither.
IntLanes mayDraw(const CornerLanes& a, const CornerLanes& b, const CornerLanes& c, float culledTurn) {
    const Lanes area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    const Lanes sides = magnitude(b.x - a.x) + magnitude(b.y - a.y) + magnitude(c.x - a.x) + magnitude(c.y - a.y);
    const IntLanes mayFaceUs = area * culledTurn <= 2 * kSubpixelDoubt * (sides + 4 * kSubpixelDoubt);
    const IntLanes isClipped = lesser(a.x, lesser(b.x, c.x)) < 0;
    return isClipped | (mayFaceUs & spansCentre(a.x, b.x, c.x) & spansCentre(a.y, b.y, c.y));
}

[[gnu::flatten]] std::vector<std::uint32_t> trianglesThatMayDraw(std::span<const std::uint32_t> indices,
                                                                 std::span<const glm::vec2> points, float culledTurn) {
    const std::size_t count = indices.size() / 3;
    std::vector<std::uint32_t> kept(indices.size());
    std::uint32_t* next = kept.data();
    for (std::size_t first = 0; first < count; first += kLaneCount) {
        // Lanes past the end repeat the last triangle.
        const auto triangleIn = [&](std::size_t lane) { return &indices[3 * std::min(first + lane, count - 1)]; };
        const auto cornersAt = [&](std::size_t corner) {
            return CornerLanes{lanesOf([&](std::size_t lane) { return points[triangleIn(lane)[corner]].x; }),
                               lanesOf([&](std::size_t lane) { return points[triangleIn(lane)[corner]].y; })};
        };
        const IntLanes draws = mayDraw(cornersAt(0), cornersAt(1), cornersAt(2), culledTurn);
        // Written in any case and then perhaps passed, since a branch would be as good as random.
        for (std::size_t lane = 0; lane < std::min(kLaneCount, count - first); ++lane) {
            std::memcpy(next, &indices[3 * (first + lane)], 3 * sizeof(std::uint32_t));
            next += draws[lane] & 3;
        }
    }
    kept.resize(next - kept.data());
    return kept;
}

Geometry withVerticesInUse(const Vertices& vertices, std::span<const std::uint32_t> oldIndices, FrameMemory& memory) {
    std::vector<std::uint32_t> newIndexOf(vertices.positions.size());
    for (const std::uint32_t index : oldIndices) newIndexOf[index] = 1;
    std::vector<std::uint32_t> used(newIndexOf.size());
    std::uint32_t count = 0;
    for (std::uint32_t vertex = 0; vertex < newIndexOf.size(); ++vertex) {
        used[count] = vertex;
        count += std::exchange(newIndexOf[vertex], count);
    }
    used.resize(count);
    const std::span<std::uint32_t> indices = memory.allocate<std::uint32_t>(oldIndices.size());
    std::ranges::transform(oldIndices, indices.begin(), [&](std::uint32_t index) { return newIndexOf[index]; });
    return {gathered(vertices, used, memory), indices};
}

}  // namespace

Geometry sieved(const Geometry& geometry, const glm::mat4& objectToClip, pack::Culling culling,
                const PixelRectangle& pixels, FrameMemory& memory) {
    const std::vector<glm::vec2> points = sievePoints(geometry.vertices.positions, objectToClip, pixels);
    const float culledTurn = culling == pack::Culling::None ? 0 : (culling == pack::Culling::Anticlockwise ? 1 : -1);
    return withVerticesInUse(geometry.vertices, trianglesThatMayDraw(geometry.indices, points, culledTurn), memory);
}

}  // namespace ogrecook::runtime
