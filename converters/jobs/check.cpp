#include "converters/jobs/check.h"

#include <algorithm>
#include <unordered_set>

#include "converters/check/baseline.h"
#include "converters/check/catalogue.h"
#include "converters/check/check.h"
#include "formats/archive/config_file.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// A fix can uncover another, as when a material of 0.9 turns out to hold a deprecated line.
constexpr int kMostMendingRounds = 10;

std::string identityOf(const Resource& resource) { return joinPath(resource.location->absoluteRoot(), resource.path); }

// What the operands of `check` stand for.
class CheckSubjects {
public:
    CheckSubjects(Job& job, const std::vector<std::string>& paths, const std::vector<std::string>& searchPaths)
        : job_(job), searchPaths_(searchPaths) {
        for (const std::string& path : paths) classify(path);
        std::vector<std::string> all = wholes_;
        all.insert(all.end(), searchPaths.begin(), searchPaths.end());
        std::ranges::sort(folders_);
        folders_.erase(std::unique(folders_.begin(), folders_.end()), folders_.end());
        // One folder is searched a few levels deep, as it may be a home folder; several are those of a project.
        const bool oneFolder = folders_.size() == 1;
        for (size_t i = 0; i < folders_.size() && !oneFolder; ++i)
            all.push_back(folders_[i].empty() ? "." : folders_[i]);
        resources_.emplace(job, all, oneFolder ? std::optional(folders_.front()) : std::nullopt);
        assignRoles();
    }

    const Resources& resources() const { return *resources_; }
    const std::vector<check::InputFile>& files() const { return files_; }

private:
    bool listsLocations(const std::string& path) const {
        Diagnostics reportedOnOpening;
        const auto settings = parseConfigFile(job_.read(path).text(), path, reportedOnOpening);
        return startsWithIgnoringCase(fileNameOf(path), "resources") ||
               std::ranges::any_of(
                   settings, [](const ConfigSetting& each) { return each.key == "FileSystem" || each.key == "Zip"; });
    }

    void classify(const std::string& path) {
        const std::string extension = extensionOf(path);
        if (isFolder(path)) return wholes_.push_back(path);
        if (!job_.exists(path)) return toLookUp_.push_back(path);
        if (extension == ".zip" || extension == ".pk3" || (extension == ".cfg" && listsLocations(path)))
            return wholes_.push_back(path);
        if (!check::isCheckable(path)) {
            job_.diagnostics.warning("file/not-checked", {path}, "there are no checks for this kind of file");
        }
        subjects_.insert(absolutePath(path));
        folders_.emplace_back(folderOf(path));
    }

    static std::unordered_set<std::string> rootsOf(const std::vector<std::string>& paths) {
        Job reportedOnOpening;
        SearchPath search;
        for (const std::string& path : paths) addSearchPath(search, path, reportedOnOpening);
        std::unordered_set<std::string> roots;
        for (const auto& location : search.locations) roots.insert(location->absoluteRoot());
        return roots;
    }

    // A file that lies in several locations is listed with the first, so its own folder's may hide another.
    std::unordered_set<std::string> filesOf(const std::vector<std::string>& paths) const {
        std::unordered_set<std::string> files;
        if (folders_.empty() || paths.empty()) return files;
        Job reportedOnOpening;
        const Resources resources(reportedOnOpening, paths);
        for (const Resource& resource : resources.list("")) files.insert(identityOf(resource));
        return files;
    }

    void assignRoles() {
        for (const std::string& name : toLookUp_) {
            const auto found = searchPaths_.empty() ? std::nullopt : resources_->find(name);
            if (!found) fail("file/not-found", {name}, "there is no such file or folder");
            subjects_.insert(identityOf(*found));
        }
        subjects_.merge(filesOf(wholes_));
        const auto wholeRoots = rootsOf(wholes_);
        const auto included = filesOf(searchPaths_);
        for (Resource& resource : resources_->list("")) {
            const std::string identity = subjects_.empty() ? std::string() : identityOf(resource);
            const bool inWhole = folders_.empty() && wholeRoots.contains(resource.location->absoluteRoot());
            const check::Role role = inWhole || subjects_.contains(identity)           ? check::Role::Subject
                                     : folders_.empty() || included.contains(identity) ? check::Role::Resource
                                                                                       : check::Role::Neighbour;
            files_.push_back({std::move(resource), role});
        }
    }

    const SharedLocations listedOnce_;
    Job& job_;
    const std::vector<std::string>& searchPaths_;
    std::vector<std::string> wholes_;    // folders, archives and resources.cfg files
    std::vector<std::string> folders_;   // of the single files
    std::vector<std::string> toLookUp_;  // no files on disk
    std::unordered_set<std::string> subjects_;
    std::optional<Resources> resources_;
    std::vector<check::InputFile> files_;
};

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

script::Grammar readGrammars(Job& job, const std::vector<std::string>& paths) {
    std::vector<std::unique_ptr<script::Source>> sources;
    sources.reserve(paths.size());
    for (const std::string& path : paths) sources.push_back(std::make_unique<script::Source>(path, job.read(path)));
    return script::Grammar(std::move(sources));
}

CheckResult checkPaths(Job& job, const std::vector<std::string>& paths, const CheckOptions& options,
                       const CheckRequest& request) {
    const script::Grammar grammar = readGrammars(job, options.grammars);
    const check::Selection selection{codesFrom(options.select), codesFrom(options.ignore)};
    const bool selectsUnused =
        std::ranges::any_of(selection.select, [](const std::string& code) { return code.starts_with("unused"); });
    const check::Settings settings{options.engine, &grammar, selection, options.unused || selectsUnused,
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
