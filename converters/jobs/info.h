#pragma once

#include "formats/base/job.h"
#include "formats/base/value.h"

namespace ogrecook {

// What a file holds, as an object that starts with "file", "bytes" and "type".
Value runInfo(Job& job, const std::string& input, const std::vector<std::string>& searchPaths);

}  // namespace ogrecook
