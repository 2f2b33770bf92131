#pragma once

// Every name that the scripts define.

#include "converters/check/checked_file.h"

namespace ogrecook::check {

struct Defined {
    const Definition* definition;
    size_t file;
};

// The first definition of each name, in load order.
using Definitions = std::pmr::unordered_map<Name, Defined, NameHash>;

// Reports the names that are defined twice.
Definitions indexDefinitions(std::span<CheckedFile> files, std::pmr::memory_resource& memory);

// Whether a reference of that kind is to a file, and not to a definition.
bool namesFile(std::string_view kind);

// Whether the files use some name that none of them defines.
bool hasLooseEnds(std::span<const CheckedFile> files);

}  // namespace ogrecook::check
