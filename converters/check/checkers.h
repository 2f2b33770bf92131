#pragma once

// The checks of files that are not scripts, by the endings of their names.

#include "converters/check/checked_file.h"

namespace ogrecook::check {

// May throw, for a file that cannot be read at all.
using FileChecker = void (*)(const Blob& contents, const Resources& resources, EngineVersion version,
                             CheckedFile& file);

// Null if there is none.
FileChecker checkerFor(std::string_view path);

// Whether such a file names materials and other files, which are then in use.
bool refersToAssets(std::string_view path);

}  // namespace ogrecook::check
