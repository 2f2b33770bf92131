#pragma once

#include "formats/terrain/heightmap.h"

namespace ogrecook::terrain {

// The 2^n + 1 that is nearest to `side`, and at most kMaxSide.
uint32_t nearestGridSide(uint32_t side);

// A square of `side` samples, at least 2, with the same four corners. Interpolates linearly when enlarging, and
// averages under a tent when shrinking.
Heightmap resampled(const Heightmap& map, uint32_t side);

}  // namespace ogrecook::terrain
