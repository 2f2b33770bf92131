#pragma once

// OGRE's .cfg files: resources.cfg, terrain.cfg and quake3settings.cfg.

#include <string>
#include <string_view>
#include <vector>

#include "formats/base/diagnostic.h"

namespace ogrecook {

struct ConfigSetting {
    std::string section;  // empty before the first [Section]
    std::string key;
    std::string value;
    Place place;
};

// The settings in file order, repeated keys included. A key ends at the first '=', ':' or tab; lines that start with
// '#' or '@' are comments. Any other line is skipped, as in the engine, with the warning `config/ignored-line`.
// Throws `config/encoding` for UTF-16, which the engine cannot read.
std::vector<ConfigSetting> parseConfigFile(std::string_view text, std::string_view file, Diagnostics& diagnostics);

}  // namespace ogrecook
