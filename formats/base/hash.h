#pragma once

#include <string>

#include "formats/base/bytes.h"

namespace ogrecook {

// XXH3, whose values are the same on every machine and in every version.
uint64_t hash64(ByteSpan bytes, uint64_t seed = 0);

// 128 bits of XXH3 as 32 hexadecimal digits: a name for some content.
std::string contentDigest(ByteSpan bytes);

}  // namespace ogrecook
