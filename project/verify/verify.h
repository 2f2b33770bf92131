#pragma once

#include "converters/jobs/batch.h"
#include "project/file/project.h"

namespace ogrecook::project {

struct VerifyOptions {
    bool update = false;
    std::vector<runtime::Backend> backends;  // empty for those that each case names
    runtime::DeviceKind device = runtime::DeviceKind::Software;
    std::vector<Glob> only;  // of case names; empty for all
    uint32_t shard = 1;
    uint32_t shardCount = 1;
    Progress progress;
};

// In the order of the report.
enum class Verdict { Failed, Recorded, Skipped, Passed };

std::string_view toString(Verdict verdict);

// One case on one backend.
struct CaseResult {
    const GoldenCase* golden = nullptr;
    runtime::Backend backend = runtime::Backend::OpenGl;
    Verdict verdict = Verdict::Skipped;
    Diagnostic finding;  // its message describes any verdict; the rest is for a failure
    Value figures;
    std::string drawnBy;     // the backend, device and driver
    std::string recordedBy;  // the same, of the golden image
    double seconds = 0;

    // PNG files, as far as they exist.
    Blob thumbnail;  // from a case's first backend only
    Blob expected;   // these three only where the picture is not as it was
    Blob actual;
    Blob difference;
};

// Draws the cases in the order of the project file, each on its backends. With `update`, a case's first backend
// records its image, unless that passes as it is. Throws if there is no case to run.
std::vector<CaseResult> verify(const Project& project, const VerifyOptions& options);

size_t countVerdicts(const std::vector<CaseResult>& results, Verdict verdict);
// "12 passed, 1 failed"
std::string summaryOf(const std::vector<CaseResult>& results);

}  // namespace ogrecook::project
