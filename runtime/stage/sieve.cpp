#include "runtime/stage/sieve.h"

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "runtime/stage/primitives.h"

namespace ogrecook::runtime {
namespace {

constexpr int kSubpixelBits = 8;
// How far a device may place a corner from where it is placed here, in subpixels. Rounding accounts for two.
constexpr std::int32_t kSubpixelDoubt = 8;
constexpr std::int32_t kClipped = -1;

// In subpixels, with pixel centres on whole pixels, and never negative.
struct SievePoint {
    std::int32_t x = kClipped;
    std::int32_t y = kClipped;
};

[[gnu::flatten]] std::vector<SievePoint> sievePoints(std::span<const glm::vec3> positions,
                                                     const glm::mat4& objectToClip, const PixelRectangle& pixels) {
    constexpr float kPixel = 1 << kSubpixelBits;
    const glm::vec2 half = glm::vec2(pixels.width, pixels.height) * (kPixel / 2);
    std::vector<SievePoint> points(positions.size());
    for (std::size_t vertex = 0; vertex < points.size(); ++vertex) {
        const glm::vec4 clip = objectToClip * glm::vec4(positions[vertex], 1);
        if (!(std::abs(clip.x) < clip.w && std::abs(clip.y) < clip.w && clip.z > 0 && clip.z < clip.w)) continue;
        const glm::vec2 at = (glm::vec2(clip) / clip.w + 1.0F) * half + kPixel / 2;
        points[vertex] = {static_cast<std::int32_t>(at.x), static_cast<std::int32_t>(at.y)};
    }
    return points;
}

bool spansCentre(std::int32_t a, std::int32_t b, std::int32_t c) {
    const std::int32_t low = std::min(a, std::min(b, c)) - kSubpixelDoubt;
    const std::int32_t high = std::max(a, std::max(b, c)) + kSubpixelDoubt;
    return low >> kSubpixelBits != high >> kSubpixelBits;
}

// `culledTurn` is 1 where anticlockwise triangles are culled, -1 for clockwise ones, and 0 for neither.
bool mayDraw(SievePoint a, SievePoint b, SievePoint c, int culledTurn) {
    const std::int64_t area = std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{c.x - a.x} * (b.y - a.y);
    const std::int64_t sides = std::abs(b.x - a.x) + std::abs(b.y - a.y) + std::abs(c.x - a.x) + std::abs(c.y - a.y);
    const bool mayFaceUs = area * culledTurn <= 2 * kSubpixelDoubt * (sides + 4 * kSubpixelDoubt);
    const bool isClipped = (a.x | b.x | c.x) < 0;
    // Counted rather than branched on, since the answers are as good as random.
    const int reasons = int{mayFaceUs} + int{spansCentre(a.x, b.x, c.x)} + int{spansCentre(a.y, b.y, c.y)};
    return reasons + 3 * int{isClipped} >= 3;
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
    const std::vector<SievePoint> points = sievePoints(geometry.vertices.positions, objectToClip, pixels);
    const int culledTurn = culling == pack::Culling::None ? 0 : (culling == pack::Culling::Anticlockwise ? 1 : -1);
    std::vector<std::uint32_t> kept(geometry.indices.size());
    std::size_t count = 0;
    for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
        const std::uint32_t* corners = &geometry.indices[first];
        std::copy_n(corners, 3, &kept[count]);
        count += mayDraw(points[corners[0]], points[corners[1]], points[corners[2]], culledTurn) ? 3 : 0;
    }
    kept.resize(count);
    return withVerticesInUse(geometry.vertices, kept, memory);
}

}  // namespace ogrecook::runtime
