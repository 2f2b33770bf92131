#include "converters/terrain/cook_terrain.h"

#include <algorithm>
#include <bit>
#include <glm/gtc/quaternion.hpp>

#include "converters/cook/material_draft.h"
#include "converters/cook/pack_builder.h"
#include "converters/terrain/geomipmaps.h"
#include "converters/terrain/resample.h"
#include "formats/base/paths.h"

namespace ogrecook::terrain {
namespace {

constexpr uint32_t kDefaultTileSide = 65;
// Tiles are made larger, and levels added, where a view of the whole would otherwise need gigabytes.
constexpr uint32_t kMaxTilesPerSide = 512;
constexpr uint32_t kMaxCoarsestCells = 1024;
// Of a bare heightmap's highest possible point, as a share of its width.
constexpr float kDefaultSteepness = 0.125F;

void applyOptions(const TerrainOptions& options, Config& config) {
    const auto replace = [](auto& setting, const auto& option) {
        if (option) setting = *option;
    };
    replace(config.extent, options.extent);
    replace(config.tileSize, options.tileSize);
    replace(config.maxPixelError, options.maxPixelError);
    replace(config.detailRepeats, options.detailRepeats);
    config.lit |= options.lit;
    config.flipped |= options.flipped;
    replace(config.raw.format, options.raw.format);
    replace(config.raw.columns, options.raw.columns);
    replace(config.raw.rows, options.raw.rows);
    if (options.worldTexture) config.worldTexture = {*options.worldTexture, config.place};
    if (options.detailTexture) config.detailTexture = {*options.detailTexture, config.place};
    if (options.material) config.material = {*options.material, config.place};
}

// In the heightmap's own units: its width and depth, and the height of a value of 1.
Vec3 extentOf(const Config& config, const Heightmap& map) {
    constexpr float kHighestByte = 255;
    const Vec3 cells(map.columns - 1, kHighestByte, map.rows - 1);
    if (config.extent) return *config.extent;
    if (config.sampleScale) return *config.sampleScale * cells;
    return {cells.x, map.wasFloat ? 1 : kDefaultSteepness * std::max(cells.x, cells.z), cells.z};
}

// The side that a heightmap has, or is resampled to.
uint32_t gridSideFor(uint32_t columns, uint32_t rows, std::string_view file, const Config& config, bool mayResample) {
    const uint32_t side = config.pageSize.value_or(nearestGridSide(std::max(columns, rows)));
    if (columns == side && rows == side) return side;
    const std::string size = fmt::format("the heightmap is {} x {}", columns, rows);
    if (std::min(columns, rows) < 2) fail("terrain/size", {std::string(file)}, size + ", which has no area");
    if (!mayResample) {
        fail("terrain/size", {std::string(file)},
             config.pageSize
                 ? fmt::format("{}, but PageSize is {}; --resample makes it {} x {}", size, side, side, side)
                 : fmt::format("{}, not a square of 2^n + 1; --resample makes it the nearest, {} x {}", size, side,
                               side));
    }
    return side;
}

Heightmap readHeights(ByteSpan bytes, std::string_view file, const Config& config, bool mayResample,
                      Diagnostics& diagnostics) {
    if (!isRawName(file) && !config.raw.format) return readImageHeightmap(bytes, file, diagnostics);
    const RawLayout layout = completeRawLayout(config.raw, bytes.size(), file);
    gridSideFor(*layout.columns, *layout.rows, file, config, mayResample);  // refuses before gigabytes are read
    return readRawHeightmap(bytes, file, layout, diagnostics);
}

void flipRows(Heightmap& map) {
    const auto row = [&](size_t j) { return map.samples.data() + j * map.columns; };
    for (size_t j = 0; j < map.rows / 2; ++j) std::swap_ranges(row(j), row(j + 1), row(map.rows - 1 - j));
}

pack::Index cookGroundMaterial(PackBuilder& builder, const Config& config, std::string_view name) {
    const auto referrer = [](const Reference& reference) { return Referrer{reference.place, "the terrain"}; };
    if (!config.material.name.empty()) return builder.materials.named(config.material.name, referrer(config.material));

    MaterialDraft material;
    PassDraft& pass = material.passList.emplace_back();
    const std::array textures{&config.worldTexture, &config.detailTexture};
    for (uint32_t set = 0; set < textures.size(); ++set) {
        if (textures[set]->name.empty()) continue;
        LayerDraft& layer = pass.layerList.emplace_back();
        layer.textures = {builder.textures.named(textures[set]->name, referrer(*textures[set]))};
        layer.coordinateSet = set;
        // The world texture's far edge must not show along the near one.
        if (set == 0) layer.sampler.addressU = layer.sampler.addressV = pack::AddressMode::Clamp;
    }
    // Unlit and untextured, the ground would be a white silhouette.
    pass.lighting.enabled = config.lit || pass.layerList.empty();
    return addMaterial(builder.writer, name, material);
}

bool isLit(pack::Writer& writer, pack::Index material) {
    const pack::Range<pack::Pass> passes = writer.all<pack::Material>()[material].passes;
    return std::ranges::any_of(writer.all<pack::Pass>().subspan(passes.first, passes.count),
                               [](const pack::Pass& pass) { return bool{pass.lighting.enabled}; });
}

}  // namespace

void cookTerrain(PackBuilder& builder, Config config, ByteSpan heights, std::string_view heightFile,
                 const TerrainOptions& options) {
    applyOptions(options, config);
    Heightmap map = readHeights(heights, heightFile, config, options.resample, builder.diagnostics);
    const Vec3 extent = extentOf(config, map);
    const uint32_t side = gridSideFor(map.columns, map.rows, heightFile, config, options.resample);
    if (map.columns != side || map.rows != side) map = resampled(map, side);
    if (config.flipped) flipRows(map);

    pack::Terrain terrain;
    terrain.name = builder.writer.addText(stemOf(config.place.file));
    terrain.cells = map.columns - 1;
    const uint32_t askedTileCells = std::min(config.tileSize.value_or(kDefaultTileSide) - 1, terrain.cells);
    terrain.tileCells = std::max(askedTileCells, terrain.cells / kMaxTilesPerSide);
    terrain.levels =
        std::clamp<uint32_t>(config.levels.value_or(UINT32_MAX), std::bit_width(terrain.cells / kMaxCoarsestCells | 1),
                             std::bit_width(terrain.tileCells));
    terrain.maxPixelError = config.maxPixelError;
    terrain.scale = extent * Vec3(1, map.span, 1) / Vec3(terrain.cells, Heightmap::kHighestSample, terrain.cells);
    terrain.baseHeight = extent.y * map.base;

    // In 2003 the world texture had a texel a sample, and V ran upward, which shows in the detail texture alone.
    const bool isEarly = config.sampleScale.has_value();
    terrain.worldUvStep = Vec2(1.0F / static_cast<float>(isEarly ? map.columns : terrain.cells));
    terrain.detailUvStep = Vec2(1, isEarly ? -1 : 1) * config.detailRepeats / static_cast<float>(askedTileCells);
    terrain.material = cookGroundMaterial(builder, config, stemOf(config.place.file));
    terrain.hasNormals = config.lit || isLit(builder.writer, terrain.material);

    const Geomipmaps geomipmaps = measureGeomipmaps(terrain, map.samples);
    terrain.heights = builder.writer.addArray(map.samples);
    terrain.quadtree = builder.writer.addArray(geomipmaps.quadtree);
    terrain.errors = builder.writer.addArray(geomipmaps.errors);
    builder.writer.add(terrain);
}

void addDaylight(PackBuilder& builder) {
    const Quat toward = glm::quatLookAt(glm::normalize(Vec3(1, -0.8F, -0.4F)), Vec3(0, 1, 0));
    builder.writer.add(pack::Light{.name = builder.writer.addText("sun"),
                                   .node = builder.addNode("sun", {.rotation = toward}),
                                   .type = pack::LightType::Directional,
                                   .diffuse = Vec3(0.85F)});
    builder.environment.ambient = Vec3(0.2F);
}

}  // namespace ogrecook::terrain
