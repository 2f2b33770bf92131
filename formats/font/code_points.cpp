#include "formats/font/code_points.h"

#include "formats/base/text.h"

namespace ogrecook {

std::optional<CodeRange> parseCodeRange(std::string_view text) {
    const std::vector<std::string_view> ends = split(text, '-');
    const auto first = parseNumber<uint32_t>(ends.front());
    const auto last = parseNumber<uint32_t>(ends.back());
    if (ends.size() > 2 || !first || !last || *first > *last) return {};
    return CodeRange{*first, std::min<char32_t>(*last, kLastCodePoint)};
}

std::u32string codePointsOf(std::string_view text) {
    std::u32string codePoints;
    while (!text.empty()) {
        const size_t length = std::max<size_t>(utf8SequenceLength(text), 1);
        char32_t codePoint = static_cast<uint8_t>(text[0]) & (length == 1 ? 0xFF : 0x7F >> length);
        for (size_t i = 1; i < length; ++i) codePoint = codePoint << 6 | (text[i] & 0x3F);
        codePoints.push_back(codePoint);
        text.remove_prefix(length);
    }
    return codePoints;
}

}  // namespace ogrecook
