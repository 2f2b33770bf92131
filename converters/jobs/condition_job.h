#pragma once

#include "converters/jobs/convert.h"
#include "converters/jobs/input.h"

namespace ogrecook {

// Reads the input and the files to be merged into it, and conditions the result. A mesh that is moved brings its
// skeleton along, to be written beside `path` under the same name. So does any mesh if `withSkeleton`.
Model loadConditioned(Job& job, Input& source, const std::string& path, const ConvertOptions& options,
                      bool withSkeleton);

}  // namespace ogrecook
