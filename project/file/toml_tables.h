#pragma once

// Keeps toml++, which is slow to compile, in one source file.

#include "project/file/settings.h"

namespace ogrecook::project {

// A [table], or one of several [[tables]] of a name.
struct Table {
    std::string name;
    Place place;
    Settings settings;
};

// The top-level keys come first, as a table without a name; all else is in the file's order. Throws `project/syntax`.
std::vector<Table> parseTables(std::string_view text, const std::string& file);

}  // namespace ogrecook::project
