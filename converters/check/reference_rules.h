#pragma once

#include "converters/check/definitions.h"

namespace ogrecook::check {

// Follows every reference of the subjects, to files, definitions and parents. Returns the files that were reached,
// from any of `files` if the settings ask what is unused.
std::unordered_set<std::string> checkReferences(std::span<CheckedFile> files, const Definitions& defined,
                                                const std::vector<InputFile>& inputs, const Resources& resources,
                                                const Settings& settings);

}  // namespace ogrecook::check
