#pragma once

#include <span>
#include <vector>

#include "formats/pack/worlds.h"

namespace ogrecook::terrain {

// The arrays of the same names in pack::Terrain.
struct Geomipmaps {
    std::vector<pack::HeightRange> quadtree;
    std::vector<float> errors;
};

// Reads `cells`, `tileCells` and `levels` of the record. A level's error is an upper bound: the error of the level
// before, plus the most by which one of that level's vertices is off.
Geomipmaps measureGeomipmaps(const pack::Terrain& terrain, std::span<const uint16_t> heights);

}  // namespace ogrecook::terrain
