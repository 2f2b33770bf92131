#pragma once

#include "formats/terrain/terrain_config.h"

namespace ogrecook {
class PackBuilder;
}

namespace ogrecook::terrain {

// Each overrides what a terrain.cfg says, and gives a bare heightmap what it cannot say.
struct TerrainOptions {
    std::optional<Vec3> extent;
    std::optional<uint32_t> tileSize;
    std::optional<float> maxPixelError;
    std::optional<std::string> worldTexture;
    std::optional<std::string> detailTexture;
    std::optional<float> detailRepeats;
    std::optional<std::string> material;
    bool lit = false;
    bool flipped = false;
    RawLayout raw;
    bool resample = false;
};

// Adds the terrain and its material. `heights` are the bytes of the heightmap that `config` names, and `heightFile`
// is where they came from. Throws terrain/size for a heightmap that is not a square of 2^n + 1, unless it may be
// resampled.
void cookTerrain(PackBuilder& builder, Config config, ByteSpan heights, std::string_view heightFile,
                 const TerrainOptions& options);

// A low sun and some ambient light, for a terrain that is not part of a scene.
void addDaylight(PackBuilder& builder);

}  // namespace ogrecook::terrain
