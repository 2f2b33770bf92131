#pragma once

// The keys of a table in the project file, which are the options of the command line under the same names.

#include <span>

#include "formats/base/diagnostic.h"
#include "formats/base/options.h"

namespace ogrecook::project {

struct Setting {
    std::string key;
    std::vector<std::string> values;  // a list's items or the one value, as the command line would spell them
    Place place;
};

using Settings = std::vector<Setting>;

// Throws `project/unknown-key` or `project/bad-value` at the setting's place. `table` names it in the message, and
// `otherKeys` are those that the caller has dealt with, for suggestions.
void applySettings(const Settings& settings, const OptionList& options, std::string_view table,
                   std::span<const std::string_view> otherKeys = {});

// Applies the settings that the options know, and returns the others.
Settings applyKnownSettings(const Settings& settings, const OptionList& options);

std::vector<std::string_view> keysOf(const OptionList& options);

// With forward slashes, and without "." parts or a slash at the end. The current folder is ".".
std::string tidyPath(std::string_view path);

}  // namespace ogrecook::project
