#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>

namespace ogrecook {

// A release of OGRE. A part that is not given stands for the last of its series: "13" is the last 13.x, and
// "1.12" the last 1.12.x. So write thresholds in full, as {1, 8, 0}.
struct EngineVersion {
    static constexpr int kLast = 999;

    int major = 14;
    int minor = kLast;
    int patch = kLast;

    auto operator<=>(const EngineVersion&) const = default;
};

// Empty unless the text names a series that exists: 0.9 to 0.15, 1.0 to 1.12, 13 or 14.
std::optional<EngineVersion> parseEngineVersion(std::string_view text);
std::string toString(EngineVersion version);

}  // namespace ogrecook
