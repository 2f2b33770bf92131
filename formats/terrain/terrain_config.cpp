#include "formats/terrain/terrain_config.h"

#include <algorithm>
#include <array>
#include <map>

#include "formats/base/text.h"

namespace ogrecook::terrain {
namespace {

constexpr std::array<std::string_view, 28> kTerrainKeys{
    "Terrain", "Heightmap.image", "PageSource", "PageSize", "PageWorldX", "MaxHeight", "PageWorldZ", "ScaleX", "ScaleY",
    "ScaleZ", "Heightmap.raw.size", "Heightmap.raw.bpp", "Heightmap.flip", "TileSize", "MaxMipMapLevel",
    "MaxPixelError", "WorldTexture", "DetailTexture", "DetailTile", "CustomMaterialName", "VertexNormals",
    // These choose how the engine feeds the graphics card, not what a picture shows.
    "VertexColors", "VertexColours", "UseTriStrips", "VertexProgramMorph", "LODMorphStart", "MorphLODFactorParamName",
    "MorphLODFactorParamIndex"};

std::optional<std::string_view> knownKey(std::string_view key) {
    const auto* found = std::ranges::find_if(kTerrainKeys, [&](auto each) { return equalsIgnoringCase(each, key); });
    return found == kTerrainKeys.end() ? std::nullopt : std::optional(*found);
}

class Settings {
public:
    Settings(std::span<const ConfigSetting> settings, Diagnostics& diagnostics) {
        for (const ConfigSetting& setting : settings) {
            const std::optional<std::string_view> key = knownKey(setting.key);
            if (!key) {
                diagnostics.warning("terrain/key", setting.place, fmt::format("unknown setting '{}'", setting.key),
                                    didYouMean(setting.key, kTerrainKeys));
            } else if (!setting.value.empty() && !byKey_.emplace(*key, &setting).second) {
                diagnostics.warning("terrain/key", setting.place,
                                    fmt::format("{} is set again; as in OGRE, the first value counts", *key));
            }
        }
    }

    bool has(std::string_view key) const { return byKey_.contains(key); }

    Reference reference(std::string_view key) const {
        return has(key) ? Reference{byKey_.at(key)->value, byKey_.at(key)->place} : Reference{};
    }

    template <class T>
    std::optional<T> number(std::string_view key, T lowest, T highest) const {
        if (!has(key)) return std::nullopt;
        std::string_view text = firstWord(key);
        if (text.ends_with('f')) text.remove_suffix(1);
        const std::optional<T> value = parseNumber<T>(text);
        if (!value || !(*value >= lowest && *value <= highest)) {
            refuse(key,
                   fmt::format("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", lowest, highest));
        }
        return value;
    }

    std::optional<uint32_t> side(std::string_view key, uint32_t highest) const {
        const std::optional<uint32_t> value = number<uint32_t>(key, 2, highest);
        if (value && !isGridSide(*value)) refuse(key, "one more than a power of two, such as 65 or 513");
        return value;
    }

    // Lengths along the ground are positive; the height may be nothing, or upside down.
    Vec3 size(std::string_view x, std::string_view y, std::string_view z) const {
        constexpr float kShortest = 1e-6F;
        constexpr float kLongest = 1e9F;
        return {number(x, kShortest, kLongest).value_or(1), number(y, -kLongest, kLongest).value_or(1),
                number(z, kShortest, kLongest).value_or(1)};
    }

    bool flag(std::string_view key) const {
        if (!has(key)) return false;
        if (const std::optional<bool> flag = parseFlag(firstWord(key))) return *flag;
        refuse(key, "yes or no");
    }

    [[noreturn]] void refuse(std::string_view key, std::string_view expected) const {
        const ConfigSetting& setting = *byKey_.at(key);
        fail("terrain/setting", setting.place, fmt::format("{} is '{}', but must be {}", key, setting.value, expected));
    }

private:
    // The engine stops at the end of a number, so people put comments after one.
    std::string_view firstWord(std::string_view key) const {
        const std::string_view value = byKey_.at(key)->value;
        return value.substr(0, value.find_first_of(" \t#;"));
    }

    std::map<std::string_view, const ConfigSetting*> byKey_;
};

void readHeightSource(const Settings& settings, Config& config) {
    if (settings.has("PageSource") && !equalsIgnoringCase(settings.reference("PageSource").name, "Heightmap")) {
        settings.refuse("PageSource", "Heightmap: other sources are code in an application");
    }
    if (settings.has("Heightmap.image")) {
        config.heightmap = settings.reference("Heightmap.image");
    } else if (settings.has("Terrain")) {
        config.heightmap = settings.reference("Terrain");
    } else {
        fail("terrain/setting", config.place, "no heightmap is named",
             "add a line such as Heightmap.image=terrain.png");
    }
    // A file that mixes the two forms is sized by the keys that it has.
    if (settings.has("PageWorldX") || (settings.has("Heightmap.image") && !settings.has("ScaleX"))) {
        config.extent = settings.size("PageWorldX", "MaxHeight", "PageWorldZ");
    } else {
        config.sampleScale = settings.size("ScaleX", "ScaleY", "ScaleZ");
    }
    config.pageSize = settings.side("PageSize", kMaxSide);
    config.flipped = settings.flag("Heightmap.flip");
    config.raw.columns = settings.number<uint32_t>("Heightmap.raw.size", 2, kMaxSide);
    if (const auto bytes = settings.number<uint32_t>("Heightmap.raw.bpp", 1, 4)) {
        if (bytes == 3U) settings.refuse("Heightmap.raw.bpp", "1 or 2 bytes a sample, or 4 for floats");
        config.raw.format = bytes == 1U ? RawFormat::Byte : bytes == 2U ? RawFormat::Word : RawFormat::Float;
    }
}

}  // namespace

bool describesTerrain(std::span<const ConfigSetting> settings) {
    return std::ranges::any_of(settings, [](const ConfigSetting& each) { return knownKey(each.key).has_value(); });
}

Config readTerrainConfig(std::span<const ConfigSetting> lines, std::string_view file, Diagnostics& diagnostics) {
    constexpr float kLargestFactor = 1e6F;
    constexpr float kEnginePixelError = 4;
    constexpr uint32_t kMostLevels = 32;
    const Settings settings(lines, diagnostics);
    Config config;
    config.place.file = file;
    readHeightSource(settings, config);
    config.tileSize = settings.side("TileSize", kMaxTileSide);
    config.levels = settings.number<uint32_t>("MaxMipMapLevel", 0, kMostLevels);
    config.maxPixelError = settings.number("MaxPixelError", 0.0F, kLargestFactor).value_or(kEnginePixelError);
    config.worldTexture = settings.reference("WorldTexture");
    config.detailTexture = settings.reference("DetailTexture");
    config.detailRepeats = settings.number("DetailTile", 0.0F, kLargestFactor).value_or(config.detailRepeats);
    config.material = settings.reference("CustomMaterialName");
    config.lit = settings.flag("VertexNormals");
    return config;
}

}  // namespace ogrecook::terrain
