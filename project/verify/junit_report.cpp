#include "formats/base/text.h"
#include "project/verify/reports.h"

namespace ogrecook::project {
namespace {

struct SuiteTotals {
    size_t tests = 0;
    size_t failures = 0;
    size_t skipped = 0;
    double seconds = 0;

    void add(const CaseResult& result) {
        ++tests;
        failures += result.verdict == Verdict::Failed ? 1 : 0;
        skipped += result.verdict == Verdict::Skipped ? 1 : 0;
        seconds += result.seconds;
    }

    std::string attributes() const {
        return fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}" time="{:.3f}")", tests, failures,
                           skipped, seconds);
    }
};

std::string junitCase(const CaseResult& result) {
    const std::string message = escapeMarkup(result.finding.message);
    std::string body = fmt::format("<system-out>{}</system-out>", message);
    if (result.verdict == Verdict::Skipped) body = fmt::format(R"(<skipped message="{}"/>)", message);
    if (result.verdict == Verdict::Failed) {
        body = fmt::format(R"(<failure type="{}" message="{}">{}</failure>)", escapeMarkup(result.finding.code),
                           message, escapeMarkup(toString(result.finding)));
    }
    return fmt::format("    <testcase classname=\"golden.{}\" name=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                       toString(result.backend), escapeMarkup(result.golden->name), result.seconds, body);
}

}  // namespace

std::string junitReport(const std::vector<CaseResult>& results) {
    SuiteTotals all;
    std::string suites;
    for (const std::string_view backend : runtime::kBackendNames) {
        SuiteTotals totals;
        std::string cases;
        for (const CaseResult& result : results) {
            if (toString(result.backend) != backend) continue;
            all.add(result);
            totals.add(result);
            cases += junitCase(result);
        }
        if (cases.empty()) continue;
        suites +=
            fmt::format("  <testsuite name=\"golden.{}\" {}>\n{}  </testsuite>\n", backend, totals.attributes(), cases);
    }
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"ogrecook verify\" {}>\n{}</testsuites>\n",
        all.attributes(), suites);
}

}  // namespace ogrecook::project
