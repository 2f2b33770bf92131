#pragma once

// The binary container of glTF 2: a signature, a version and the file's length, then a chunk of JSON and one of data.
// Each chunk is a length, a type and the bytes, padded to a multiple of four.

#include <optional>
#include <string>

#include "formats/base/bytes.h"

namespace ogrecook {

// What an accessor's numbers are stored as. The values are glTF's.
enum class GltfComponent { Int8 = 5120, UInt8, Int16, UInt16, UInt32 = 5125, Float };

// The zeros that follow so many bytes, in a chunk or between the views of a buffer.
constexpr size_t gltfPadding(uint64_t size) { return (4 - size % 4) % 4; }

struct GlbChunks {
    Blob json;
    Blob data;
};

// Nothing for any other kind of file. Chunks that claim too much end with the file.
std::optional<GlbChunks> splitGlb(const Blob& file);

// All that comes before the data, whose size includes its padding. Throws `export/too-large`.
std::string glbHead(std::string json, uint64_t dataSize, std::string_view file);

}  // namespace ogrecook
