// A Quake 3 map: a vaulted hall with a skylight, pillars and a pool, lit by the day and by lamps.

#include <algorithm>
#include <glm/glm.hpp>

#include "converters/bezier/bezier.h"
#include "formats/quake3/bsp.h"
#include "tools/showcase/paint.h"
#include "tools/showcase/showcase.h"

namespace ogrecook::showcase {
namespace {

enum HallShader : uint32_t { kBricks, kTiles, kMarble, kDaySky, kPoolWater, kLampGlow };
constexpr std::array<std::string_view, 6> kHallShaders{"bricks", "tiles", "marble", "sky", "water", "lamp"};

constexpr Vec3 kHall{384, 256, 320};  // half its length and width, and its height
constexpr float kWallHeight = 176;
constexpr float kSkylightHalfWidth = 72;
constexpr Vec3 kPool{176, 80, -56};
constexpr float kWaterLevel = -8;
constexpr float kPillarRadius = 22;
constexpr std::array<Vec2, 6> kPillars{{{-224, -160}, {0, -160}, {224, -160}, {-224, 160}, {0, 160}, {224, 160}}};
constexpr std::array<Vec3, 4> kLamps{{{-112, -228, 112}, {112, -228, 112}, {-112, 228, 112}, {112, 228, 112}}};

// Each surface has a square of lightmap, with a texel for each vertex of its finest tessellation.
constexpr uint32_t kLightTile = bezier::kMaxSegments + 1;
constexpr uint32_t kLightTilesPerRow = quake3::kLightmapSide / kLightTile;

// From 0 in a pillar's shadow to 1 clear of all.
float clearanceOfPillars(Vec2 from, Vec2 to) {
    float clear = 1;
    for (const Vec2 pillar : kPillars) {
        const float along = glm::dot(pillar - from, to - from) / std::max(glm::dot(to - from, to - from), 1.0F);
        if (along <= 0 || along >= 1 || glm::distance(from, pillar) < 1.2F * kPillarRadius) continue;
        clear *= glm::smoothstep(0.6F, 1.5F, glm::distance(glm::mix(from, to, along), pillar) / kPillarRadius);
    }
    return clear;
}

Vec3 lightAt(Vec3 point, Vec3 normal) {
    const auto from = [&](Vec3 source, Vec3 colour, float reach) {
        const float distance = glm::distance(source, point);
        const float facing = std::max(glm::dot(normal, source - point) / distance, 0.0F);
        return colour * facing * clearanceOfPillars(point, source) / (1 + distance * distance / (reach * reach));
    };
    Vec3 light(0.13F, 0.12F, 0.14F);
    for (const Vec3 lamp : kLamps) light += from(lamp, Vec3(1.7F, 0.95F, 0.4F), 105);
    for (const float x : {-280.0F, -140.0F, 0.0F, 140.0F, 280.0F})
        light += from({x, 0, 300}, {0.27F, 0.32F, 0.4F}, 300);
    return light;
}

class HallBuilder {
public:
    // Seen from its front, `across` runs right and `up` runs up from the corner.
    void addFlat(HallShader shader, Vec3 corner, Vec3 across, Vec3 up, int32_t fog = -1) {
        const std::array points{corner, corner + across / 2.0F, corner + across};
        quake3::Surface& surface = addSwept(shader, points, up);
        surface.fog = fog;
        surface.type = quake3::SurfaceType::Polygon;
        surface.normal = glm::normalize(glm::cross(across, up));
        surface.indices = {0, 6};
        // A polygon needs only the corners.
        const auto first = map_.vertices.begin() + surface.vertices.first;
        const std::array corners{first[0], first[2], first[6], first[8]};
        map_.vertices.erase(std::copy(corners.begin(), corners.end(), first), map_.vertices.end());
        surface.vertices.count = corners.size();
    }

    // A patch: the curve, moved along a straight line.
    quake3::Surface& addSwept(HallShader shader, std::span<const Vec3> curve, Vec3 sweep) {
        constexpr float kUnitsPerTexture = 128;
        const auto number = static_cast<uint32_t>(map_.surfaces.size());
        const glm::uvec2 tile =
            kLightTile * glm::uvec2(number, number / kLightTilesPerRow) % (kLightTile * kLightTilesPerRow);
        bezier::Patch patch{static_cast<uint32_t>(curve.size()), 3, {}};
        quake3::Surface surface{.shader = shader,
                                .type = quake3::SurfaceType::Patch,
                                .vertices = {static_cast<uint32_t>(map_.vertices.size()), patch.columns * 3},
                                .lightmap = static_cast<int32_t>(number / (kLightTilesPerRow * kLightTilesPerRow)),
                                .patchColumns = patch.columns,
                                .patchRows = 3};
        for (const float row : {0.0F, 0.5F, 1.0F}) {
            float length = glm::dot(curve[0], glm::normalize(curve[1] - curve[0]));
            for (size_t column = 0; column < curve.size(); ++column) {
                if (column > 0) length += glm::distance(curve[column - 1], curve[column]);
                const Vec3 position = curve[column] + row * sweep;
                const Vec2 share(static_cast<float>(column) / static_cast<float>(curve.size() - 1), row);
                patch.controls.push_back({position});
                map_.vertices.push_back(
                    {position, Vec2(length, -glm::dot(position, glm::normalize(sweep))) / kUnitsPerTexture,
                     (Vec2(tile) + 0.5F + share * float{kLightTile - 1}) / float{quake3::kLightmapSide}});
            }
        }
        bake(patch, surface.lightmap, tile);
        return map_.surfaces.emplace_back(surface);
    }

    quake3::Bsp finish() {
        for (const std::string_view name : kHallShaders) {
            map_.shaders.push_back({quake3::Name::from("textures/hall/" + std::string(name))});
        }
        const auto surfaceCount = static_cast<uint32_t>(map_.surfaces.size());
        for (uint32_t i = 0; i < surfaceCount; ++i) map_.leafSurfaces.push_back(i);
        map_.indices = {0, 2, 1, 1, 2, 3};
        // One room: all above the pool's floor is one leaf.
        map_.planes = {{{0, 0, 1}, kPool.z}, {{0, 0, 1}, kWaterLevel}};
        map_.nodes = {{0, {~0, ~1}}};
        map_.leaves = {{.cluster = 0, .surfaces = {0, surfaceCount}}, {}};
        map_.visibility = {1, 1, {1}};
        map_.models = {{{-kHall.x, -kHall.y, kPool.z}, kHall, {0, surfaceCount}}};
        map_.brushSides = {{1}};
        map_.brushes = {{{0, 1}}};
        map_.fogs = {{quake3::Name::from("textures/hall/water"), 0, 0}};
        map_.entities = {{{{"classname", "worldspawn"}, {"message", "The bath hall"}}},
                         {{{"classname", "info_player_deathmatch"}, {"origin", "-345 -70 70"}, {"angles", "-6 17 0"}}},
                         {{{"classname", "info_player_deathmatch"}, {"origin", "320 200 24"}, {"angle", "215"}}}};
        return std::move(map_);
    }

private:
    void bake(const bezier::Patch& patch, size_t page, glm::uvec2 tile) {
        // The game multiplies lightmaps by four.
        constexpr float kStoredWhite = 255.0F / 4;
        const uint32_t spans = patch.columns / 2;
        const bezier::Grid grid = bezier::tessellate(
            patch, bezier::Segments{std::vector(spans, bezier::kMaxSegments / spans), {bezier::kMaxSegments}});
        map_.lightmaps.resize((page + 1) * quake3::kLightmapBytes);
        for (size_t i = 0; i < grid.vertices.size(); ++i) {
            const Vec3 light = lightAt(grid.vertices[i].position, grid.vertices[i].normal) * kStoredWhite;
            const size_t texel = (tile.y + i / kLightTile) * quake3::kLightmapSide + tile.x + i % kLightTile;
            for (int channel = 0; channel < 3; ++channel) {
                map_.lightmaps[page * quake3::kLightmapBytes + texel * 3 + channel] = std::min(light[channel], 255.0F);
            }
        }
    }

    quake3::Bsp map_;
};

// One long side and one end; the other half of the hall is the same, turned about.
void addHalfOfHall(HallBuilder& hall, float side) {
    const auto at = [side](float x, float y, float z) { return Vec3(side * x, side * y, z); };
    hall.addFlat(kBricks, at(-kHall.x, kHall.y, 0), at(2 * kHall.x, 0, 0), {0, 0, kWallHeight});
    hall.addFlat(kBricks, at(kHall.x, kHall.y, 0), at(0, -2 * kHall.y, 0), {0, 0, kHall.z});
    const std::array vault{at(-kHall.x, kSkylightHalfWidth, kHall.z), at(-kHall.x, kHall.y, kHall.z),
                           at(-kHall.x, kHall.y, kWallHeight)};
    hall.addSwept(kMarble, vault, at(2 * kHall.x, 0, 0));

    hall.addFlat(kTiles, at(-kHall.x, kPool.y, 0), at(2 * kHall.x, 0, 0), at(0, kHall.y - kPool.y, 0));
    hall.addFlat(kTiles, at(kPool.x, -kPool.y, 0), at(kHall.x - kPool.x, 0, 0), at(0, 2 * kPool.y, 0));
    for (const Vec2 span : {Vec2(kPool.z, kWaterLevel), Vec2(kWaterLevel, 0)}) {
        const int32_t fog = span.x < kWaterLevel ? 0 : -1;
        hall.addFlat(kMarble, at(-kPool.x, kPool.y, span.x), at(2 * kPool.x, 0, 0), {0, 0, span.y - span.x}, fog);
        hall.addFlat(kMarble, at(kPool.x, kPool.y, span.x), at(0, -2 * kPool.y, 0), {0, 0, span.y - span.x}, fog);
    }
}

quake3::Bsp hallMap() {
    constexpr std::array<Vec2, 9> kRing{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}}};
    constexpr float kGlowSide = 72;
    HallBuilder hall;
    addHalfOfHall(hall, 1);
    addHalfOfHall(hall, -1);
    hall.addFlat(kDaySky, {-kHall.x, kSkylightHalfWidth, kHall.z}, {2 * kHall.x, 0, 0},
                 {0, -2 * kSkylightHalfWidth, 0});
    hall.addFlat(kTiles, {-kPool.x, -kPool.y, kPool.z}, {2 * kPool.x, 0, 0}, {0, 2 * kPool.y, 0}, 0);
    hall.addFlat(kPoolWater, {-kPool.x, -kPool.y, kWaterLevel}, {2 * kPool.x, 0, 0}, {0, 2 * kPool.y, 0});
    for (const Vec2 pillar : kPillars) {
        std::vector<Vec3> ring(kRing.size());
        std::ranges::transform(kRing, ring.begin(), [&](Vec2 each) { return Vec3(pillar + each * kPillarRadius, 0); });
        hall.addSwept(kMarble, ring, {0, 0, kHall.z});
    }
    for (const Vec3 lamp : kLamps) {
        hall.addFlat(kLampGlow, lamp - Vec3(kGlowSide, 0, kGlowSide) / 2.0F, {kGlowSide, 0, 0}, {0, 0, kGlowSide});
    }
    return hall.finish();
}

// Blocks of two colours with joints between them; odd rows move by `stagger` of a block.
Bytes paintBlocks(glm::ivec2 count, float stagger, Vec3 dark, Vec3 light, Vec3 joint) {
    return paintPng(128, 128, [=](Vec2 point) {
        Vec2 cell = point * Vec2(count);
        cell.x += stagger * static_cast<float>(static_cast<int>(cell.y) % 2);
        const Vec2 toEdge = (0.5F - glm::abs(glm::fract(cell) - 0.5F)) / Vec2(count);
        const Vec3 block = glm::mix(dark, light, cellValue(static_cast<int>(cell.x) % count.x, cell.y, 3));
        const Vec3 colour = glm::mix(block, joint, inside(std::min(toEdge.x, toEdge.y) - 0.007F, 0.008F));
        return Vec4(colour * (0.85F + 0.25F * clouds(point, 8, 8, 3, 4)), 1);
    });
}

}  // namespace

void addHall(Files& files) {
    const std::string textures = "worlds/textures/hall/";
    files["worlds/maps/hall.bsp"] = quake3::writeBsp(hallMap());
    files[textures + "bricks.png"] = paintBlocks({4, 8}, 0.5F, rgb(0xB0704E), rgb(0xDDAA80), rgb(0x6E6258));
    files[textures + "tiles.png"] = paintBlocks({4, 4}, 0, rgb(0xB9B4A6), rgb(0xE8E2D2), rgb(0x55524C));
    files[textures + "marble.png"] = paintPng(128, 128, [](Vec2 point) {
        const float vein = std::abs(std::sin(2 * kPi * (point.x + point.y) + 9 * clouds(point, 3, 3, 4, 5)));
        return Vec4(glm::mix(rgb(0xCFC8BE), rgb(0xF4EFE6), std::sqrt(vein)), 1);
    });
    files[textures + "clouds.png"] = paintPng(128, 128, [](Vec2 point) {
        return Vec4(glm::mix(rgb(0x4F8FDC), Vec3(1), glm::smoothstep(0.45F, 0.75F, clouds(point, 4, 4, 4, 6))), 1);
    });
    files[textures + "ripples.png"] = paintPng(128, 128, [](Vec2 point) {
        const float crest = std::pow(1 - std::abs(2 * clouds(point, 5, 5, 2, 7) - 1), 10.0F);
        return Vec4(rgb(0x2C4A52) * crest, 1);
    });
    files[textures + "flame.png"] = paintPng(64, 64, [](Vec2 point) {
        const float glow = std::max(1 - 2 * glm::distance(point, Vec2(0.5F)), 0.0F);
        return Vec4(glm::min(Vec3(3.2F, 2.0F, 1.1F) * glow * glow * glow, 1.0F), 1);
    });
}

}  // namespace ogrecook::showcase
