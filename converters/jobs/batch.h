#pragma once

#include "formats/base/job.h"

namespace ogrecook {

using Progress = std::function<void(size_t done, size_t total, std::string_view subject)>;

// Runs one job a subject, in parallel. One that fails does not stop the others.
std::vector<Job> runBatch(const std::vector<std::string>& subjects, const std::function<void(size_t, Job&)>& work,
                          const Progress& progress = {});

// Called by a job of a batch, waits for those before it and returns them, so that what it then finds on disk does not
// depend on timing. Elsewhere it returns none.
std::span<const Job> awaitEarlierJobs();

}  // namespace ogrecook
