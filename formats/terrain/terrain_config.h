#pragma once

#include <optional>
#include <span>
#include <string>

#include "formats/archive/config_file.h"
#include "formats/base/math.h"
#include "formats/terrain/heightmap.h"

namespace ogrecook::terrain {

// A file or material, and where it is named. The name is empty if there is none.
struct Reference {
    std::string name;
    Place place;
};

// What a terrain.cfg says. A bare heightmap starts from the defaults.
struct Config {
    Place place;
    Reference heightmap;
    RawLayout raw;
    bool flipped = false;  // the heightmap's last row lies at Z = 0

    // The form of 2003 gives the distance between samples and the height of one level in 255. The later one gives
    // the extent of the whole terrain, and the number of samples that its heightmap must have a side.
    std::optional<Vec3> sampleScale;
    std::optional<Vec3> extent;
    std::optional<uint32_t> pageSize;

    std::optional<uint32_t> tileSize;  // samples a side
    std::optional<uint32_t> levels;
    float maxPixelError = 1;

    Reference worldTexture;
    Reference detailTexture;
    float detailRepeats = 1;  // across a tile
    Reference material;
    bool lit = false;
};

constexpr uint32_t kMaxSide = 16385;
constexpr uint32_t kMaxTileSide = 257;

// Whether the number is 2^n + 1, and at least 2.
constexpr bool isGridSide(uint32_t side) { return side >= 2 && ((side - 1) & (side - 2)) == 0; }

// Whether the settings name a heightmap, or have any other key that only a terrain.cfg has.
bool describesTerrain(std::span<const ConfigSetting> settings);

// Keys ignore letter case, and of two equal ones the first counts. Throws terrain/setting for a value that makes no
// sense or is missing; an unknown or repeated key is the warning terrain/key.
Config readTerrainConfig(std::span<const ConfigSetting> lines, std::string_view file, Diagnostics& diagnostics);

}  // namespace ogrecook::terrain
