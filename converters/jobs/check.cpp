#include "converters/jobs/check.h"

#include <algorithm>

#include "converters/check/baseline.h"
#include "converters/check/catalogue.h"
#include "converters/check/check.h"
#include "converters/jobs/check_subjects.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// A fix can uncover another, as when a material of 0.9 turns out to hold a deprecated line.
constexpr int kMostMendingRounds = 10;

// Takes "a,b" as two. Codes of other modules are not all catalogued, so only a near miss is refused.
std::vector<std::string> codesFrom(const std::vector<std::string>& entries) {
    std::vector<std::string_view> known;
    for (const check::CodeEntry* entry : check::catalogue()) {
        known.push_back(entry->code);
        known.push_back(entry->code.substr(0, entry->code.find('/')));
    }
    std::vector<std::string> codes;
    for (const std::string& entry : entries) {
        for (const std::string_view part : split(entry, ',')) {
            const std::string& code = codes.emplace_back(trim(part));
            const std::string hint = std::ranges::find(known, code) == known.end() ? didYouMean(code, known) : "";
            if (!hint.empty()) failUsage(fmt::format("there is no finding or group '{}'", code), hint);
        }
    }
    return codes;
}

check::EditedTexts mendUntilSettled(const CheckSubjects& subjects, const check::Settings& settings,
                                    CheckResult& result) {
    std::map<std::string_view, const Resource*> byName;
    for (const check::InputFile& file : subjects.files()) byName.emplace(file.resource.file, &file.resource);
    check::EditedTexts originals;
    check::EditedTexts edited;
    for (int round = 0; round < kMostMendingRounds; ++round) {
        const check::Outcome outcome = checkFiles(subjects.resources(), subjects.files(), settings, {}, edited);
        if (outcome.mends.empty()) break;
        for (const auto& [file, mends] : outcome.mends) {
            if (!edited.contains(file)) originals[file] = edited[file] = subjects.resources().read(*byName.at(file));
            check::Mended mended = check::applyMends(edited[file].text(), mends);
            result.fixesApplied += mended.applied;
            edited[file] = Blob::from(std::move(mended.text));
        }
    }
    for (const auto& [file, after] : edited) result.mended.push_back({file, originals[file], after});
    return edited;
}

// What opening the locations had to say is a finding like any other.
std::vector<Diagnostic> findingsOnOpening(const Job& job, const check::Selection& selection) {
    std::vector<Diagnostic> findings;
    for (const Diagnostic& each : job.diagnostics.items()) {
        if (!selection.admits(each.code)) continue;
        findings.push_back(each);
        if (each.code == "ref/missing-location") findings.back().severity = Severity::Error;
    }
    return findings;
}

void countFindings(const std::vector<Diagnostic>& findings, CheckResult& result) {
    for (const Diagnostic& finding : findings) {
        if (finding.severity == Severity::Warning) ++result.warnings;
        if (finding.severity != Severity::Error) continue;
        ++result.errors;
        result.fault = std::max(result.fault, finding.fault);
    }
}

}  // namespace

void addCheckOptions(OptionList& list, CheckOptions& options) {
    list.value("--ogre", "VERSION", options.engine,
               "The engine that the assets are for: 0.9, 1.0 ... 1.12, 13 or 14 (default)");
    list.list("-I,--include", "PATH", options.searchPaths,
              "A folder, zip or resources.cfg that is loaded too, but not checked")
        .path();
    list.list("--grammar", "FILE", options.grammars, "A file that declares what the project's plugins add").path();
    list.list("--select", "CODE", options.select, "Report only this code or group");
    list.list("--ignore", "CODE", options.ignore, "Do not report this code or group");
    list.value("--baseline", "FILE", options.baseline, "Do not report the findings that this file holds").path();
    list.flag("--unused", options.unused, "Also report assets that nothing uses");
    list.flag("--warnings-as-errors", options.warningsAsErrors, "Fail on warnings too");
}

std::shared_ptr<const script::Grammar> readGrammars(Job& job, const std::vector<std::string>& paths) {
    if (paths.empty()) return {std::shared_ptr<void>(), &script::Grammar::builtIn()};
    std::vector<std::unique_ptr<script::Source>> sources;
    sources.reserve(paths.size());
    for (const std::string& path : paths) sources.push_back(std::make_unique<script::Source>(path, job.read(path)));
    return std::make_shared<const script::Grammar>(std::move(sources));
}

CheckResult checkPaths(Job& job, const std::vector<std::string>& paths, const CheckOptions& options,
                       const CheckRequest& request) {
    const auto grammar = readGrammars(job, options.grammars);
    const check::Selection selection{codesFrom(options.select), codesFrom(options.ignore)};
    const bool selectsUnused =
        std::ranges::any_of(selection.select, [](const std::string& code) { return code.starts_with("unused"); });
    const check::Settings settings{options.engine, grammar.get(), selection, options.unused || selectsUnused,
                                   request.progress};
    const bool accepts = !request.acceptInto.empty();
    std::optional<check::Baseline> baseline;
    if (accepts) {
        baseline.emplace(request.acceptInto);
    } else if (!options.baseline.empty()) {
        baseline.emplace(options.baseline, job.read(options.baseline).text());
    }

    CheckResult result;
    std::mutex counting;
    const auto deliver = [&](size_t rank, std::vector<Diagnostic>& findings) {
        if (accepts) baseline->accept(findings);
        const size_t known = baseline ? baseline->dropAccepted(findings) : 0;
        for (Diagnostic& finding : findings) {
            if (options.warningsAsErrors && finding.severity == Severity::Warning) finding.severity = Severity::Error;
        }
        std::unique_lock lock(counting);
        result.inBaseline += known;
        countFindings(findings, result);
        lock.unlock();
        if (request.sink && !findings.empty()) request.sink(rank, findings);
    };

    const CheckSubjects subjects(job, paths, options.searchPaths);
    std::vector<Diagnostic> opening = findingsOnOpening(job, selection);
    deliver(0, opening);
    const check::EditedTexts edited =
        request.mend ? mendUntilSettled(subjects, settings, result) : check::EditedTexts();
    const check::Outcome outcome = checkFiles(
        subjects.resources(), subjects.files(), settings,
        [&](size_t rank, auto& findings) { deliver(rank + 1, findings); }, edited);
    result.filesChecked = outcome.filesChecked;
    result.fixable = outcome.fixable;
    if (accepts) result.newBaseline = baseline->text();
    return result;
}

void runCheck(Job& job, const std::vector<std::string>& paths, const CheckOptions& options) {
    std::map<size_t, std::vector<Diagnostic>> byRank;
    std::mutex mutex;
    Job inner;
    checkPaths(inner, paths, options, {.sink = [&](size_t rank, std::vector<Diagnostic>& findings) {
                   const std::lock_guard lock(mutex);
                   byRank[rank] = std::move(findings);
               }});
    for (auto& entry : byRank) {
        for (Diagnostic& finding : entry.second) job.diagnostics.add(std::move(finding));
    }
    for (const std::string& path : inner.inputs.files()) job.inputs.noteFile(path);
    for (const std::string& path : inner.inputs.missing()) job.inputs.noteMissing(path);
    for (const auto& [question, answer] : inner.inputs.lookups()) job.inputs.noteLookup(question, answer);
}

}  // namespace ogrecook
