#include "converters/check/check.h"

#include <algorithm>
#include <atomic>

#include "converters/check/block_rules.h"
#include "converters/check/checkers.h"
#include "converters/check/cross_rules.h"
#include "converters/check/definitions.h"
#include "converters/quake3/inspect.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"
#include "formats/script/resource_files.h"

namespace ogrecook::check {
namespace {

using script::FileKind;

bool isScript(std::string_view path) { return script::fileKindOf(path) != FileKind::Other; }

// The library, as a script that is being checked may use it.
class CheckedSurroundings : public script::Surroundings {
public:
    CheckedSurroundings(std::function<script::Library&()> library, bool parentsAreGlobal)
        : library_(std::move(library)), parentsAreGlobal_(parentsAreGlobal) {}

    const script::Script* import(std::string_view file) override { return library_().import(file); }
    const script::Object* findParent(const script::Object& child, std::string_view name) override {
        return parentsAreGlobal_ ? library_().findParent(child.keyword, name) : nullptr;
    }

private:
    std::function<script::Library&()> library_;
    bool parentsAreGlobal_;
};

// By kind of file; then what the subjects build on before them; then by location, and in it by path.
std::vector<const InputFile*> inLoadOrder(const std::vector<InputFile>& files) {
    using Key = std::tuple<FileKind, Role, size_t, std::string, const InputFile*>;
    std::vector<Key> keys;
    keys.reserve(files.size());
    for (size_t rank = 0; const InputFile& file : files) {
        if (&file != files.data() && (&file)[-1].resource.location != file.resource.location) ++rank;
        std::string path = file.resource.path;
        std::ranges::replace(path, '/', '\1');  // so that a folder sorts by its name alone
        keys.emplace_back(script::fileKindOf(file.resource.path), file.role, rank, std::move(path), &file);
    }
    std::ranges::sort(keys);
    std::vector<const InputFile*> ordered(keys.size());
    std::ranges::transform(keys, ordered.begin(), [](const Key& key) { return std::get<const InputFile*>(key); });
    return ordered;
}

class Run {
public:
    Run(const Resources& resources, const std::vector<InputFile>& inputs, const Settings& settings,
        const EditedTexts& edited)
        : resources_(resources), inputs_(inputs), settings_(settings), edited_(edited), files_(inputs.size()) {
        const auto ordered = inLoadOrder(inputs);
        for (size_t i = 0; i < ordered.size(); ++i) files_[i].input = ordered[i];
    }

    Outcome run(const FindingSink& sink) {
        examineWhere([&](const CheckedFile& file) {
            if (file.role() == Role::Subject) return isCheckable(file.name());
            if (settings_.unused) return isScript(file.name()) || refersToAssets(file.name());
            return file.role() == Role::Resource && isScript(file.name());
        });
        examineImports();
        const auto isUnread = [](const CheckedFile& file) {
            return !file.source && file.role() == Role::Neighbour && isScript(file.name());
        };
        if (std::ranges::any_of(files_, isUnread) && hasLooseEnds(files_)) examineWhere(isUnread);
        checkAcrossFiles(files_, inputs_, resources_, settings_);
        return deliverAll(sink);
    }

private:
    template <class Wanted>
    size_t examineWhere(Wanted wanted) {
        std::vector<CheckedFile*> chosen;
        for (CheckedFile& file : files_) {
            if (wanted(file)) chosen.push_back(&file);
        }
        std::atomic<size_t> done = 0;
        parallelFor(chosen.size(), [&](size_t i) {
            examine(*chosen[i]);
            if (settings_.progress) settings_.progress(++done, chosen.size(), chosen[i]->name());
        });
        checked_ += std::ranges::count(chosen, Role::Subject, &CheckedFile::role);
        return chosen.size();
    }

    // An imported file is a script whatever its extension.
    void examineImports() {
        const auto isNew = [this](CheckedFile& file) {
            const bool wanted = !isCheckable(file.name()) && !file.onlyImported && imported_.contains(file.name());
            file.onlyImported |= wanted;
            return wanted;
        };
        while (!imported_.empty() && examineWhere(isNew) > 0) {
        }
    }

    Blob read(const Resource& resource) const {
        const auto edited = edited_.find(resource.file);
        return edited != edited_.end() ? edited->second : resources_.read(resource);
    }

    void examine(CheckedFile& file) {
        try {
            const Blob contents = read(file.input->resource);
            if (quake3::Checker::checks(file.name())) return examineQuakeFile(contents, file);
            if (const FileChecker checker = checkerFor(file.name())) {
                return checker(contents, resources_, settings_.version, file);
            }
            file.source = std::make_unique<script::Source>(file.name(), contents);
            script::Script script = script::readScript(*file.source, *settings_.grammar, settings_.version);
            CheckedSurroundings surroundings([this]() -> script::Library& { return library(); },
                                             script::isReadByLine(file.source->kind(), settings_.version));
            script::linkScript(script, settings_.version, surroundings);
            file.report = checkScript(script, *settings_.grammar, settings_.version);
        } catch (const Error& error) {
            file.diagnostics.add(error.diagnostic());
        } catch (const std::bad_alloc&) {
            file.diagnostics.add(outOfMemory(file.name()));
        }
    }

    void examineQuakeFile(const Blob& contents, CheckedFile& file) {
        for (std::string& image : quake_.check(contents, file.name(), file.diagnostics)) {
            file.assetReferences.push_back({"texture", std::move(image)});
        }
    }

    // Made when first needed, since most scripts import nothing.
    script::Library& library() {
        std::call_once(libraryMade_, [this] {
            script::ScriptFiles files = script::scriptFilesOf(resources_);
            files.locate = [this, locate = std::move(files.locate)](std::string_view name) {
                return *imported_.insert(locate(name)).first;
            };
            files.read = [this, fromDisk = std::move(files.read)](const std::string& name) {
                const auto edited = edited_.find(name);
                return edited != edited_.end() ? edited->second : fromDisk(name);
            };
            library_.emplace(std::move(files), settings_.version, settings_.grammar);
        });
        return *library_;
    }

    // A mistake in a parent is found through each of its heirs. It goes to the parent's file, if that is a subject.
    void returnInheritedFindings() {
        std::unordered_map<std::string_view, CheckedFile*> subjects;
        for (CheckedFile& file : files_) {
            if (file.source && file.role() == Role::Subject) subjects.emplace(file.name(), &file);
        }
        for (CheckedFile& file : files_) {
            if (file.role() != Role::Subject) continue;
            std::erase_if(file.report.findings, [&](const Finding& finding) {
                if (finding.at.source == file.source.get()) return false;
                CheckedFile* home = subjects.try_emplace(finding.at.source->name(), &file).first->second;
                if (home != &file) home->report.findings.push_back(finding);
                return home != &file;
            });
        }
    }

    // Of equal findings it keeps the gravest, and of those one that names an heir.
    static std::vector<Finding*> distinctFindings(Findings& findings) {
        const auto identity = [](const Finding* finding) {
            const Span& at = finding->at;
            return std::tuple(at.text.data() - at.source->text().data(), finding->code,
                              std::string_view(finding->message), std::string_view(at.source->name()));
        };
        std::vector<Finding*> sorted(findings.size());
        std::ranges::transform(findings, sorted.begin(), [](Finding& finding) { return &finding; });
        std::ranges::sort(sorted, {}, [&](const Finding* finding) {
            return std::tuple(identity(finding), -static_cast<int>(finding->severity), finding->fix.empty(),
                              !finding->related, finding);
        });
        const auto same = [&](const Finding* a, const Finding* b) { return identity(a) == identity(b); };
        sorted.erase(std::unique(sorted.begin(), sorted.end(), same), sorted.end());
        return sorted;
    }

    // Uses up the file's findings, and returns its mends.
    std::vector<Mend> deliver(CheckedFile& file, size_t rank, const FindingSink& sink) const {
        std::vector<Diagnostic> findings;
        std::vector<Mend> mends;
        findings.reserve(file.report.findings.size());
        for (const Diagnostic& diagnostic : file.diagnostics.items()) {
            if (diagnostic.fault != Fault::Input || settings_.selection.admits(diagnostic.code)) {
                findings.push_back(diagnostic);
            }
        }
        Suppressions suppressions;
        for (Finding* finding : distinctFindings(file.report.findings)) {
            if (!settings_.selection.admits(finding->code) || suppressions.hides(*finding)) continue;
            const bool editable = finding->at.source->name() == file.name() && !file.input->resource.inArchive();
            if (editable && !finding->fix.empty()) mends.push_back(toMend(*finding));
            if (sink) findings.push_back(toDiagnostic(std::move(*finding)));
        }
        if (sink && !findings.empty()) sink(rank, findings);
        return mends;
    }

    Outcome deliverAll(const FindingSink& sink) {
        if (library_) returnInheritedFindings();
        std::vector<CheckedFile*> subjects;
        for (CheckedFile& file : files_) {
            const bool hasFindings = !file.report.findings.empty() || !file.diagnostics.items().empty();
            if (file.role() == Role::Subject && hasFindings) subjects.push_back(&file);
        }
        std::ranges::stable_sort(subjects, {}, &CheckedFile::name);
        std::vector<std::vector<Mend>> mends(subjects.size());
        parallelFor(subjects.size(), [&](size_t rank) { mends[rank] = deliver(*subjects[rank], rank, sink); });

        Outcome outcome{.filesChecked = checked_};
        for (size_t rank = 0; rank < subjects.size(); ++rank) {
            outcome.fixable += mends[rank].size();
            if (!mends[rank].empty()) outcome.mends.emplace(subjects[rank]->name(), std::move(mends[rank]));
        }
        return outcome;
    }

    const Resources& resources_;
    const std::vector<InputFile>& inputs_;
    const Settings& settings_;
    const EditedTexts& edited_;
    std::vector<CheckedFile> files_;
    quake3::Checker quake_{resources_};
    size_t checked_ = 0;
    std::once_flag libraryMade_;
    std::optional<script::Library> library_;
    std::unordered_set<std::string> imported_;  // guarded by the library, which looks for one file at a time
};

}  // namespace

bool isCheckable(std::string_view path) {
    return isScript(path) || quake3::Checker::checks(path) || checkerFor(path) != nullptr;
}

Outcome checkFiles(const Resources& resources, const std::vector<InputFile>& files, const Settings& settings,
                   const FindingSink& sink, const EditedTexts& edited) {
    return Run(resources, files, settings, edited).run(sink);
}

}  // namespace ogrecook::check
