#pragma once

#include "converters/jobs/batch.h"
#include "formats/base/options.h"
#include "formats/script/grammar.h"

namespace ogrecook {

struct CheckOptions {
    EngineVersion engine;
    std::vector<std::string> searchPaths;
    std::vector<std::string> grammars;
    std::vector<std::string> select;
    std::vector<std::string> ignore;
    std::string baseline;
    bool unused = false;
    bool warningsAsErrors = false;
};

// The engine version and the search paths come as --ogre and --include.
void addCheckOptions(OptionList& list, CheckOptions& options);

// OGRE's grammar with the additions of these files.
std::shared_ptr<const script::Grammar> readGrammars(Job& job, const std::vector<std::string>& paths);

struct MendedFile {
    std::string path;
    Blob before;
    Blob after;
};

// What `check` does besides reporting.
struct CheckRequest {
    bool mend = false;       // then the findings are those that would remain
    std::string acceptInto;  // the path of a new baseline, which takes all findings
    // Takes the findings of one file. Several threads call it at once; `rank` gives the order of the calls.
    std::function<void(size_t rank, std::vector<Diagnostic>& findings)> sink;
    Progress progress;
};

// Nothing has been written yet.
struct CheckResult {
    std::vector<MendedFile> mended;
    std::string newBaseline;
    size_t filesChecked = 0;
    size_t errors = 0;
    size_t warnings = 0;
    size_t fixesApplied = 0;
    size_t fixable = 0;
    size_t inBaseline = 0;
    Fault fault = Fault::None;
};

// Checks files, folders, archives and what resources.cfg files list. `job` must be fresh: it notes the reads, and what
// it is told on the way is among the findings.
CheckResult checkPaths(Job& job, const std::vector<std::string>& paths, const CheckOptions& options,
                       const CheckRequest& request);

// Checks, and adds the findings to the job's diagnostics.
void runCheck(Job& job, const std::vector<std::string>& paths, const CheckOptions& options);

}  // namespace ogrecook
