#pragma once

// Zip and pk3 archives, zip64 included, read in place so that any number of threads can inflate members at once.

#include <string>
#include <vector>

#include "formats/base/bytes.h"

namespace ogrecook {

// The largest member that is inflated.
inline constexpr uint64_t kMaxInflatedSize = uint64_t{512} << 20;

struct ZipMember {
    std::string path;  // with forward slashes
    uint16_t flags = 0;
    uint16_t method = 0;
    uint32_t checksum = 0;
    uint64_t storedSize = 0;
    uint64_t size = 0;
    uint64_t headerOffset = 0;
};

// The files, without the folders, in the archive's own order. Throws `archive/damaged`.
std::vector<ZipMember> readZipDirectory(ByteSpan archive, std::string_view file);

// Throws `archive/damaged`, `archive/unsupported` or `archive/too-large`.
Blob readZipMember(ByteSpan archive, std::string_view file, const ZipMember& member);

}  // namespace ogrecook
