#include "converters/jobs/cook_world.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

void addMapOptions(OptionList& list, WorldOptions& options) {
    list.value("--map", "NAME", options.mapName, "Map: which one of an archive (default: all)");
    list.flag("--world-only", options.map.worldOnly, "Map: leave out doors, platforms and other brush models");
    list.between<uint32_t>("--overbright", "BITS", options.map.overbright, 0, quake3::kMaxOverbright,
                           "Map: double its light so many times (default: 2)");
    list.positive<float>("--curve-tolerance", "UNITS", options.map.curveTolerance,
                         "Map: how far triangles may stray from curved surfaces (default: 0.25)");
}

Vec3 parseTerrainSize(std::string_view text) {
    const auto [width, height, depth] = parseTriple(text);
    if (width <= 0 || depth <= 0) failUsage("the width and the depth must be above 0");
    return {width, height, depth};
}

void parseRawSize(std::string_view text, terrain::RawLayout& raw) {
    const size_t times = text.find_first_of("xX");
    parseOptionValue(text.substr(0, times), raw.columns);
    parseOptionValue(times == std::string_view::npos ? text : text.substr(times + 1), raw.rows);
}

void addHeightmapOptions(OptionList& list, terrain::TerrainOptions& options) {
    using terrain::RawFormat;
    list.flag("--resample", options.resample, "Terrain: resample a heightmap that is not a square of 2^n + 1");
    list.flag("--flip-heightmap", options.flipped, "Terrain: put the heightmap's last row at Z = 0");
    list.custom(
        "--raw-size", "N|WxH", [&options](std::string_view text) { parseRawSize(text, options.raw); },
        "Terrain: the samples of a RAW heightmap (default: the square that fits)");
    list.choice<RawFormat>("--raw-format", options.raw.format,
                           {{"u8", RawFormat::Byte},
                            {"u16", RawFormat::Word},
                            {"u16be", RawFormat::BigEndianWord},
                            {"f32", RawFormat::Float},
                            {"f32be", RawFormat::BigEndianFloat}},
                           "Terrain: what a RAW heightmap holds (default: the little-endian type that fits)");
}

void addTerrainOptions(OptionList& list, terrain::TerrainOptions& options) {
    list.custom(
        "--terrain-size", "X,HEIGHT,Z", [&options](std::string_view text) { options.extent = parseTerrainSize(text); },
        "Terrain: its extent (default: a unit a sample, and an eighth as high as wide)");
    list.checked<uint32_t>(
        "--tile-size", "SAMPLES", options.tileSize,
        [](uint32_t side) { return terrain::isGridSide(side) && side <= terrain::kMaxTileSide; },
        fmt::format("one more than a power of two, up to {}", terrain::kMaxTileSide),
        "Terrain: the side of a tile (default: 65)");
    list.notNegative("--pixel-error", "PIXELS", options.maxPixelError,
                     "Terrain: how far a coarser level may move the ground in the picture (default: 1)");
    list.value("--world-texture", "NAME", options.worldTexture, "Terrain: an image stretched over all of it");
    list.value("--detail-texture", "NAME", options.detailTexture,
               "Terrain: an image that repeats, and multiplies that");
    list.notNegative("--detail-repeats", "N", options.detailRepeats,
                     "Terrain: how often the detail texture repeats across a tile (default: 1)");
    list.value("--terrain-material", "NAME", options.material, "Terrain: a material in the place of those textures");
    list.flag("--lit", options.lit, "Terrain: light it, although it has textures");
}

}  // namespace

void addWorldOptions(OptionList& list, WorldOptions& options) {
    addMapOptions(list, options);
    addTerrainOptions(list, options.terrain);
    addHeightmapOptions(list, options.terrain);
}

}  // namespace ogrecook
