#include "formats/base/engine_version.h"

#include <array>

#include "formats/base/text.h"

namespace ogrecook {

std::optional<EngineVersion> parseEngineVersion(std::string_view text) {
    std::array parts{0, EngineVersion::kLast, EngineVersion::kLast};
    const auto words = split(text, '.');
    if (words.size() > parts.size()) return std::nullopt;
    for (size_t i = 0; i < words.size(); ++i) {
        const auto number = parseNumber<uint16_t>(words[i]);
        if (!number) return std::nullopt;
        parts[i] = *number;
    }
    const auto [major, minor, patch] = parts;
    const bool exists =
        (major == 0 && minor >= 9 && minor <= 15) || (major == 1 && minor <= 12) || major == 13 || major == 14;
    return exists ? std::optional(EngineVersion{major, minor, patch}) : std::nullopt;
}

std::string toString(EngineVersion version) {
    std::string text = std::to_string(version.major);
    for (const int part : {version.minor, version.patch}) {
        if (part != EngineVersion::kLast) text.append(".").append(std::to_string(part));
    }
    return text;
}

}  // namespace ogrecook
