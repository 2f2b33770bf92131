#pragma once

#include "cli/console.h"
#include "formats/base/job.h"

namespace ogrecook {

// Runs one job an input, in parallel, and prints what each wrote. `verb` is for the summary: "converted".
Fault runAndReport(const std::vector<std::string>& inputs, const std::function<void(size_t, Job&)>& work,
                   std::string_view verb, Console& console);

}  // namespace ogrecook
