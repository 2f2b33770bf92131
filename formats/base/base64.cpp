#include "formats/base/base64.h"

#include <algorithm>
#include <array>

namespace ogrecook {

namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

}  // namespace

std::string encodeBase64(ByteSpan bytes) {
    std::string text((bytes.size() + 2) / 3 * 4, '\0');
    char* digit = text.data();
    for (size_t i = 0; i < bytes.size(); i += 3) {
        const auto byteAt = [&](size_t offset) { return i + offset < bytes.size() ? bytes[i + offset] : 0; };
        const uint32_t bits = bytes[i] << 16 | byteAt(1) << 8 | byteAt(2);
        for (const int shift : {18, 12, 6, 0}) *digit++ = kBase64Digits[bits >> shift & 63];
    }
    std::fill(text.end() - static_cast<ptrdiff_t>((3 - bytes.size() % 3) % 3), text.end(), '=');
    return text;
}

Bytes decodeBase64(std::string_view text) {
    std::array<int8_t, 256> values{};
    values.fill(-1);
    for (size_t value = 0; value < kBase64Digits.size(); ++value)
        values[kBase64Digits[value]] = static_cast<int8_t>(value);
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    uint32_t bits = 0;
    int held = 0;
    for (const uint8_t digit : asBytes(text)) {
        if (values[digit] < 0) continue;
        bits = bits << 6 | values[digit];
        held += 6;
        if (held >= 8) bytes.push_back(static_cast<uint8_t>(bits >> (held -= 8)));
    }
    return bytes;
}

}  // namespace ogrecook
