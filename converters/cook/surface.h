#pragma once

// Geometry that is generated rather than read.

#include "formats/pack/writer.h"
#include "formats/scene/scene.h"

namespace ogrecook {

// Triangles. Each list of attributes is empty, or as long as `positions`.
struct Surface {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec3> directions;
    std::vector<Vec2> coordinates;
    std::vector<pack::Rgba8> colours;
    uint32_t coordinateSets = 1;  // all alike
    std::vector<uint32_t> indices;

    // The two must have the same attributes.
    void append(const Surface& other);
};

// Vertices, triangles and texture coordinates are laid out as in OGRE's planes.
Surface planeSurface(const scene::Plane& plane);
// About the origin, with the whole texture on each face.
Surface cubeSurface(float side);
// About the origin, with the texture wrapped around the Y axis.
Surface sphereSurface(float radius, uint32_t segments);

// Adds a mesh of one submesh, and returns its index.
pack::Index addSurface(pack::Writer& writer, std::string_view name, const Surface& surface, pack::Index material);

}  // namespace ogrecook
