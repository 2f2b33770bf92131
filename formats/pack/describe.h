#pragma once

#include "formats/base/value.h"
#include "formats/pack/pack.h"

namespace ogrecook::pack {

// What a pack holds and where its bytes go, for `info`.
Value describePack(const Pack& pack);

}  // namespace ogrecook::pack
