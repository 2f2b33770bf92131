#pragma once

#include "converters/check/checked_file.h"

namespace ogrecook::check {

// Applies the rules that hold files against each other. `files` are in load order.
void checkAcrossFiles(std::span<CheckedFile> files, const std::vector<InputFile>& inputs, const Resources& resources,
                      const Settings& settings);

}  // namespace ogrecook::check
