#include "formats/base/base64.h"

#include <algorithm>

namespace ogrecook {

std::string encodeBase64(ByteSpan bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    char* digit = text.data();
    for (size_t i = 0; i < bytes.size(); i += 3) {
        const auto byteAt = [&](size_t offset) { return i + offset < bytes.size() ? bytes[i + offset] : 0; };
        const uint32_t bits = bytes[i] << 16 | byteAt(1) << 8 | byteAt(2);
        for (const int shift : {18, 12, 6, 0}) *digit++ = kDigits[bits >> shift & 63];
    }
    std::fill(text.end() - static_cast<ptrdiff_t>((3 - bytes.size() % 3) % 3), text.end(), '=');
    return text;
}

}  // namespace ogrecook
