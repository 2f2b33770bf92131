#pragma once

#include "converters/diff/diff.h"
#include "formats/base/job.h"

namespace ogrecook {

// Compares two packs, or two models in any formats that `convert` reads. An empty name stands for no file.
std::vector<Difference> diffFiles(Job& job, const std::string& first, const std::string& second,
                                  const DiffTolerance& tolerance);

}  // namespace ogrecook
