#pragma once

#include "converters/check/definitions.h"
#include "converters/check/file_lookup.h"

namespace ogrecook::check {

// Follows every reference of the subjects, to files, definitions and parents.
void checkReferences(std::span<CheckedFile> files, const Definitions& defined, const FileAnswers& answers,
                     const std::vector<InputFile>& inputs, const Settings& settings);

}  // namespace ogrecook::check
