#include "formats/base/bytes.h"

#include <algorithm>
#include <bit>

#include "formats/base/os.h"

namespace ogrecook {

static_assert(std::endian::native == std::endian::little);

void reverseWords(std::span<uint8_t> bytes, size_t wordSize) {
    if (wordSize < 2) return;
    for (size_t at = 0; at + wordSize <= bytes.size(); at += wordSize) {
        std::reverse(bytes.data() + at, bytes.data() + at + wordSize);
    }
}

void Blob::release(size_t offset, size_t size) const {
    if (mapped_) os::releaseMappedPages(bytes_.subspan(offset, size));
}

}  // namespace ogrecook
