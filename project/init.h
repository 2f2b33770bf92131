#pragma once

#include "formats/base/engine_version.h"
#include "formats/base/job.h"

namespace ogrecook::project {

struct InitOptions {
    std::optional<EngineVersion> engine;  // by default that of the project file that is there, else the newest
    bool accept = false;                  // today's findings go into a baseline, and missing files get placeholders
    bool force = false;
};

struct InitResult {
    EngineVersion engine;
    size_t accepted = 0;
};

// Writes a project file for what the current folder holds. With `accept` it may replace one that is as it wrote it.
InitResult initialise(Job& job, const InitOptions& options);

}  // namespace ogrecook::project
