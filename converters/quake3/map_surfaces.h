#pragma once

#include "converters/bezier/bezier.h"
#include "converters/quake3/cook_map.h"
#include "converters/quake3/lightmaps.h"
#include "converters/quake3/looks.h"
#include "formats/pack/worlds.h"

// From a map's polygons, meshes and patches to triangles.
namespace ogrecook::quake3 {

// The most vertices that all of a map's patches may become.
constexpr uint64_t kMaxPatchVertices = uint64_t{1} << 22;

// A surface that is to be drawn.
struct PlacedSurface {
    uint32_t number = 0;
    bool ofWorld = true;
    Vec3 origin{0};     // of its door or platform
    bezier::Grid grid;  // if it is a patch; colours run to 255
};

// The world's surfaces as its leaves first name them, which is the order that the game draws them in, then those of
// the brush models that entities place. Throws bsp/limit past kMaxPatchVertices.
std::vector<PlacedSurface> placeSurfaces(const Bsp& map, std::string_view file, const Looks& looks,
                                         const MapOptions& options);

// The streams of one batch. Triangles run anticlockwise.
struct BatchGeometry {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<pack::Rgba8> colours;
    std::vector<Vec2> uvs;
    std::vector<Vec2> lightmapUvs;
    std::vector<uint32_t> indices;

    // Returns the box around the surface, and where its indices went.
    pack::MapSurface append(const Bsp& map, const PlacedSurface& placed, const LightmapPlace& lightmap,
                            uint32_t overbright);
};

}  // namespace ogrecook::quake3
