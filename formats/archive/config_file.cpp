#include "formats/archive/config_file.h"

#include <algorithm>

#include "formats/base/text.h"

namespace ogrecook {
namespace {

// Cuts one line, ended in any system's way, off the front of the text.
std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
    return line;
}

}  // namespace

std::vector<ConfigSetting> parseConfigFile(std::string_view text, std::string_view file, Diagnostics& diagnostics) {
    constexpr std::string_view kSeparators = "=:\t";
    if (text.find('\0') != std::string_view::npos) {
        fail("config/encoding", {std::string(file), 1, 1}, "the file is UTF-16 or binary, which OGRE cannot read",
             "save it as UTF-8");
    }
    std::vector<ConfigSetting> settings;
    std::string section;
    text = withoutByteOrderMark(text);
    for (uint32_t lineNumber = 1; !text.empty(); ++lineNumber) {
        const std::string_view line = trim(takeLine(text));
        if (line.empty() || line.front() == '#' || line.front() == '@') continue;
        const Place place{std::string(file), lineNumber, 1};
        const size_t separator = line.find_first_of(kSeparators);
        if (line.front() == '[' && line.back() == ']') {
            section = line.substr(1, line.size() - 2);
        } else if (separator == std::string_view::npos) {
            diagnostics.warning("config/ignored-line", place, fmt::format("'{}' is not of the form Key=Value", line));
        } else {
            const size_t valueStart = std::min(line.find_first_not_of("=:\t ", separator), line.size());
            settings.push_back(
                {section, std::string(trim(line.substr(0, separator))), std::string(line.substr(valueStart)), place});
        }
    }
    return settings;
}

}  // namespace ogrecook
