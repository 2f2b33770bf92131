#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "formats/base/math.h"

// Quadratic Bezier patches, as both Quake 3 and OGRE define them.
namespace ogrecook::bezier {

// The most segments that one span of three control points is cut into.
constexpr uint32_t kMaxSegments = 32;

struct Vertex {
    Vec3 position{0};
    Vec3 normal{0};
    Vec2 uv{0};
    Vec2 secondUv{0};
    Vec4 colour{1};
};

// Control points in rows. Both counts are odd and at least 3; neighbouring spans share their outer row or column.
struct Patch {
    uint32_t columns = 0;
    uint32_t rows = 0;
    std::vector<Vertex> controls;
};

// Vertices in rows. Triangles run anticlockwise when seen with columns going right and rows going up.
struct Grid {
    uint32_t columns = 0;
    uint32_t rows = 0;
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
};

constexpr bool isControlCount(int64_t count) { return count >= 3 && count % 2 == 1; }

// How finely a patch is cut: a power of two for each span across, and for each span down.
struct Segments {
    std::vector<uint32_t> across;
    std::vector<uint32_t> down;

    uint64_t vertexCount() const;
};

// The fewest segments that keep each curve of each patch within `tolerance` of its chords. Patches with a border
// curve in common cut it alike, so that tessellate() gives both the very same positions along it.
std::vector<Segments> chooseSegments(std::span<const Patch> patches, float tolerance);

// Attributes are interpolated like positions. If no control point has a normal, normals are those of the surface.
Grid tessellate(const Patch& patch, const Segments& segments);

// For a patch that has no neighbours.
Grid tessellate(const Patch& patch, float tolerance);

}  // namespace ogrecook::bezier
