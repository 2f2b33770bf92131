#include "formats/base/hash.h"

#include <fmt/core.h>
#include <xxhash.h>

namespace ogrecook {

uint64_t hash64(ByteSpan bytes, uint64_t seed) { return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed); }

std::string contentDigest(ByteSpan bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace ogrecook
