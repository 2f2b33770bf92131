#include "converters/import/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "formats/base/os.h"
#include "formats/base/text.h"

namespace ogrecook {

std::string readableName(std::string_view stored) {
    std::string name(stored);
    std::ranges::replace_if(
        name, [](char c) { return static_cast<uint8_t>(c) < ' '; }, ' ');
    if (printable(name) != name) name = os::recode(name, "WINDOWS-1252").value_or(name);
    return printable(trim(name));
}

std::string plainName(std::string_view stored) {
    const auto isSpecial = [](char c) {
        const bool isLetter = toLower(c) >= 'a' && toLower(c) <= 'z';
        const bool isWide = static_cast<uint8_t>(c) >= 0x80;
        return !isLetter && !isWide && !isDigit(c) && c != '.' && c != '-';
    };
    std::string name = readableName(stored);
    std::ranges::replace_if(name, isSpecial, '_');
    return name;
}

std::string withoutUriEscapes(std::string_view uri) {
    constexpr int kHexadecimal = 16;
    std::string text;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, kHexadecimal).ptr == &uri[i + 2] + 1;
        text += escaped ? static_cast<char>(byte) : uri[i];
        if (escaped) i += 2;
    }
    return text;
}

std::string UniqueNames::claim(const std::string& wanted) {
    std::string name = wanted;
    while (!uses_.emplace(name, 1).second) name = fmt::format("{}_{}", wanted, ++uses_[wanted]);
    return name;
}

}  // namespace ogrecook
