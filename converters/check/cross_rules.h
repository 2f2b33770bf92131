#pragma once

// The rules that hold files against each other: references, duplicates, load order, and what nothing uses.

#include "converters/check/checked_file.h"

namespace ogrecook::check {

// Whether some name in the files is defined in none of them.
bool hasLooseEnds(std::span<const CheckedFile> files);

// `files` are in load order. `all` are the candidates for a did-you-mean.
void checkAcrossFiles(std::span<CheckedFile> files, const std::vector<InputFile>& all, const Resources& resources,
                      const Settings& settings);

}  // namespace ogrecook::check
