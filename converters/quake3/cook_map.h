#pragma once

#include "formats/base/bytes.h"

namespace ogrecook {
class PackBuilder;
}

namespace ogrecook::quake3 {

constexpr uint32_t kMaxOverbright = 7;

struct MapOptions {
    bool worldOnly = false;        // leaves out doors, platforms and other brush models
    uint32_t overbright = 2;       // lightmaps and vertex colours are multiplied by 2 to this power
    float curveTolerance = 0.25F;  // in map units; this is the game's finest setting
};

// Adds the map, its materials and a camera for each spawn point, and makes Z the pack's up axis. Whatever the map
// names and the resources lack is a warning.
void cookMap(PackBuilder& builder, ByteSpan bytes, std::string_view file, const MapOptions& options);

}  // namespace ogrecook::quake3
