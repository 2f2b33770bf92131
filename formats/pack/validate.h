#pragma once

#include "formats/pack/pack.h"

namespace ogrecook::pack {

// Throws Error unless every record of material.h and scene.h is sound: references lead somewhere, enumerations have
// known values and indices stay within their vertices. The runtime and the backends rely on it.
void validate(const Pack& pack);

}  // namespace ogrecook::pack
