#pragma once

#include <functional>

#include "formats/base/diagnostic.h"

namespace ogrecook {

// Runs a command and, if it succeeds, writes a Make rule of what its jobs read and the folders that they searched.
// The rule's target is `output` if a job wrote that file, else every file written, else the depfile's own path
// without its extension.
Fault runWithDepfile(const std::string& path, const std::string& output, const std::function<Fault()>& command);

}  // namespace ogrecook
