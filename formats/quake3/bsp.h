#pragma once

#include <array>
#include <set>
#include <string>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"
#include "formats/base/math.h"
#include "formats/quake3/entities.h"

// A compiled Quake 3 map: "IBSP", a version, and the offset and size of 17 lumps, each an array of the little-endian
// records below. Z is up, and a triangle's front is the side from which it runs clockwise.
namespace ogrecook::quake3 {

constexpr uint32_t kLightmapSide = 128;
constexpr size_t kLightmapBytes = size_t{kLightmapSide} * kLightmapSide * 3;
// The largest coordinate, far beyond the 65,536 that the game allows.
constexpr float kMaxCoordinate = 1e7F;

enum class Lump {
    Entities,
    Shaders,
    Planes,
    Nodes,
    Leaves,
    LeafSurfaces,
    LeafBrushes,
    Models,
    Brushes,
    BrushSides,
    Vertices,
    Indices,
    Fogs,
    Surfaces,
    Lightmaps,
    LightGrid,
    Visibility,
};
constexpr size_t kLumpCount = 17;

// A run of records in another lump.
struct Range {
    uint32_t first = 0;
    uint32_t count = 0;

    template <class T>
    std::span<const T> of(const std::vector<T>& items) const {
        return count == 0 ? std::span<const T>() : std::span(items).subspan(first, count);
    }
};

// Text up to the first zero byte.
struct Name {
    std::array<char, 64> bytes{};

    static Name from(std::string_view text);
    std::string_view text() const;
};

struct ShaderReference {
    static constexpr uint32_t kNoDraw = 0x80;

    Name name;
    uint32_t surfaceFlags = 0;
    uint32_t contents = 0;
};

struct Plane {
    Vec3 normal{0};
    float distance = 0;
};

struct Node {
    uint32_t plane = 0;
    std::array<int32_t, 2> children{};  // front and back; ~child is a leaf if child is negative
    std::array<int32_t, 6> bounds{};
};

struct Leaf {
    int32_t cluster = -1;  // negative inside walls and outside the map
    int32_t area = 0;
    std::array<int32_t, 6> bounds{};
    Range surfaces;  // of Bsp::leafSurfaces
    Range brushes;
};

// The first is the world; the others are doors and platforms, which entities name as "*1" and so on.
struct Model {
    Vec3 minimum{0};
    Vec3 maximum{0};
    Range surfaces;
    Range brushes;
};

struct Brush {
    Range sides;
    int32_t shader = 0;
};

struct BrushSide {
    uint32_t plane = 0;
    int32_t shader = 0;
};

struct Vertex {
    Vec3 position{0};
    Vec2 uv{0};
    Vec2 lightmapUv{0};
    Vec3 normal{0};
    std::array<uint8_t, 4> colour{};
};

struct Fog {
    Name shader;
    int32_t brush = -1;        // negative for a fog that fills the map
    int32_t visibleSide = -1;  // the side of the brush that is open to the air, if any
};

enum class SurfaceType : uint32_t { Polygon = 1, Patch = 2, Mesh = 3, Flare = 4, Foliage = 5 };

struct Surface {
    // Negative lightmap numbers. Any other means that the vertices hold the light.
    static constexpr int32_t kUnlit = -1;
    static constexpr int32_t kFullBright = -2;
    static constexpr int32_t kVertexLit = -3;

    uint32_t shader = 0;
    int32_t fog = -1;
    SurfaceType type = SurfaceType::Polygon;
    Range vertices;
    Range indices;  // which count from the surface's first vertex
    int32_t lightmap = kVertexLit;
    std::array<int32_t, 4> lightmapRectangle{};
    std::array<Vec3, 3> lightmapFrame{};
    Vec3 normal{0};  // of a polygon
    uint32_t patchColumns = 0;
    uint32_t patchRows = 0;

    bool hasTriangles() const { return type == SurfaceType::Polygon || type == SurfaceType::Mesh; }
    bool isDrawn() const { return hasTriangles() || type == SurfaceType::Patch; }
};

// Bit b of row a is set if anything in cluster b can be seen from cluster a. Empty if the map was not vised.
struct Visibility {
    uint32_t clusterCount = 0;
    uint32_t rowBytes = 0;
    Bytes rows;
};

struct Bsp {
    int version = 46;
    std::vector<Entity> entities;
    std::vector<ShaderReference> shaders;
    std::vector<Plane> planes;
    std::vector<Node> nodes;
    std::vector<Leaf> leaves;
    std::vector<uint32_t> leafSurfaces;
    std::vector<Model> models;
    std::vector<Brush> brushes;
    std::vector<BrushSide> brushSides;
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
    std::vector<Fog> fogs;
    std::vector<Surface> surfaces;
    Bytes lightmaps;  // squares of RGB texels
    Visibility visibility;

    size_t lightmapCount() const { return lightmaps.size() / kLightmapBytes; }
    // The lightmap numbers that drawn surfaces have, and that lie past those of the file.
    std::set<int32_t> externalLightmaps() const;
};

// Reads versions 46 and 47. Every index and range that drawing follows is in bounds afterwards, children follow
// their parents, and the vertices of surfaces are finite. A surface's lightmap may lie outside the file, and a fog
// number out of range becomes -1.
// Throws bsp/format, bsp/version, bsp/lump, bsp/index or bsp/number, naming the lump and the record.
Bsp readBsp(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics);

// Leaves the light grid and the leaves' brushes empty.
Bytes writeBsp(const Bsp& map);

}  // namespace ogrecook::quake3
