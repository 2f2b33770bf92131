#pragma once

// A compressed section is a row of zstd frames, so that all cores can work on it.

#include <optional>

#include "formats/base/bytes.h"

namespace ogrecook::pack {

std::vector<Bytes> compressFrames(std::span<const ByteSpan> pieces);

// Nothing unless the frames are sound, each states its size, and those add up to `size`.
std::optional<Blob> inflateFrames(ByteSpan frames, std::uint64_t size);

}  // namespace ogrecook::pack
