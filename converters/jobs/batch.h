#pragma once

#include "formats/base/job.h"

namespace ogrecook {

using Progress = std::function<void(size_t done, size_t total, std::string_view subject)>;

// Runs one job a subject, in parallel. One that fails does not stop the others.
std::vector<Job> runBatch(const std::vector<std::string>& subjects, const std::function<void(size_t, Job&)>& work,
                          const Progress& progress = {});

}  // namespace ogrecook
