#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ogrecook {

inline constexpr char32_t kLastCodePoint = 0x10FFFF;

struct CodeRange {
    char32_t first = 0;
    char32_t last = 0;

    bool holds(char32_t codePoint) const { return first <= codePoint && codePoint <= last; }
};

// What OGRE draws of a font that names no code points.
inline constexpr CodeRange kPrintableAscii{33, 126};

// "33-126" or "65", in decimal.
std::optional<CodeRange> parseCodeRange(std::string_view text);

// Decodes UTF-8. Any other byte is Latin-1, as in scripts from before OGRE knew UTF-8.
std::u32string codePointsOf(std::string_view text);

}  // namespace ogrecook
