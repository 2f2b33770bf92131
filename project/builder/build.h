#pragma once

#include "converters/jobs/batch.h"
#include "project/file/project.h"

namespace ogrecook::project {

struct BuildOptions {
    bool keepGoing = false;
    bool dryRun = false;
    bool force = false;  // replace files in the output folder that no build wrote
    bool listDependencies = false;
    std::string cache;  // a folder; empty for none
    Progress progress;
    std::function<void()> onWait = [] {};  // for another build of the same folder
};

enum class Outcome { UpToDate, Built, Restored, Failed, NotRun };

struct TaskReport {
    Phase phase = Phase::Convert;
    std::string input;
    Outcome outcome = Outcome::NotRun;
    std::string reason;  // why it was out of date
    std::vector<std::string> outputs;
};

struct BuildReport {
    size_t upToDate = 0;
    std::vector<TaskReport> tasks;  // all others
    std::vector<std::string> removed;
    std::vector<std::string> dependencies;  // files and folders that were looked at, if asked for

    size_t count(Outcome outcome) const;
};

// Brings the output folder up to date. The diagnostics are those of all tasks, whether they ran or not, in the
// order of the plan.
BuildReport build(const Project& project, const BuildOptions& options, Diagnostics& diagnostics);

}  // namespace ogrecook::project
