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
script::Grammar readGrammars(Job& job, const std::vector<std::string>& paths);

struct MendedFile {
    std::string path;
    Blob before;
    Blob after;
};

struct CheckResult {
    std::vector<Diagnostic> findings;
    std::vector<MendedFile> mended;  // not yet written
    size_t filesChecked = 0;
    size_t fixesApplied = 0;
    size_t fixable = 0;
    size_t inBaseline = 0;
};

enum class Mending { Off, On };

// Checks files, folders, archives and what resources.cfg files list. With mending on, the findings are those that
// would remain. `job` must be fresh: it notes the reads, and what it is told on the way is among the findings.
CheckResult checkPaths(Job& job, const std::vector<std::string>& paths, const CheckOptions& options,
                       Mending mending = Mending::Off, const Progress& progress = {});

// Checks, and adds the findings to the job's diagnostics.
void runCheck(Job& job, const std::vector<std::string>& paths, const CheckOptions& options);

}  // namespace ogrecook
