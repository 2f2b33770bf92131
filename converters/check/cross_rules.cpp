#include "converters/check/cross_rules.h"

#include <algorithm>
#include <utility>

#include "converters/check/file_lookup.h"
#include "converters/check/wording.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"

namespace ogrecook::check {
namespace {

// A suggestion costs a pass over all names. A run that lacks more than these has a folder missing, not typos.
constexpr size_t kMostSuggestions = 100;
constexpr EngineVersion kComparesTextureSettings{14, 0, 0};

bool namesFile(std::string_view kind) {
    return kind == "texture" || kind == "image" || kind == "source" || kind == "mesh" || kind == "skeleton" ||
           kind == "import";
}

std::string_view missingCode(std::string_view kind) {
    static constexpr std::pair<std::string_view, std::string_view> kCodes[] = {
        {"texture", "ref/texture"},   {"image", "ref/texture"},     {"source", "ref/source"},
        {"mesh", "ref/mesh"},         {"skeleton", "ref/skeleton"}, {"import", "ref/import"},
        {"material", "ref/material"}, {"font", "ref/font"},         {"program", "ref/program"},
    };
    const auto* found = std::ranges::find(kCodes, kind, [](const auto& row) { return row.first; });
    return found == std::end(kCodes) ? "ref/object" : found->second;
}

// Files that could stand in for each other: any image for an image, and otherwise those of one extension.
std::string_view sortOfFile(std::string_view path) {
    const std::string_view extension = path.substr(withoutExtension(path).size());
    return extension.empty() || hasImageExtension(path) ? ".image" : extension;
}

struct Name {
    std::string_view kind;
    std::string_view name;

    bool operator==(const Name&) const = default;
};

struct NameHash {
    size_t operator()(const Name& key) const { return std::hash<std::string_view>()(key.name); }
    size_t operator()(const FileQuery& key) const { return std::hash<std::string_view>()(key.name); }
};

struct Defined {
    const Definition* definition;
    size_t file;
    bool used = false;
};

// What went wrong with a file that a name stands for.
struct FileProblem {
    Severity severity;
    std::string_view code;
    std::string message;
    std::string hint;
};

class CrossChecker {
public:
    CrossChecker(std::span<CheckedFile> files, const std::vector<InputFile>& all, const Resources& resources,
                 const Settings& settings)
        : files_(files), all_(all), resources_(resources), settings_(settings) {}

    void run() {
        indexDefinitions();
        lookUpAllFiles();
        for (size_t index = 0; index < files_.size(); ++index) {
            CheckedFile& file = files_[index];
            if (file.role() != Role::Subject) continue;
            for (const Reference& reference : file.report.references) checkReference(reference, index);
            for (const AssetReference& reference : file.assetReferences) checkAssetReference(reference, file);
            checkParents(file);
        }
        if (settings_.version >= kComparesTextureSettings) checkTextureSettings();
        offerAliasRemovals();
        if (settings_.unused) reportUnused();
    }

private:
    void indexDefinitions() {
        size_t count = 0;
        for (const CheckedFile& file : files_) count += file.report.definitions.size();
        defined_.reserve(count);
        for (size_t index = 0; index < files_.size(); ++index) {
            for (const Definition& definition : files_[index].report.definitions) {
                if (files_[index].onlyImported && definition.kind != "overlay_element") continue;
                const auto [first, isNew] =
                    defined_.try_emplace({definition.kind, definition.engineName}, Defined{&definition, index});
                if (!isNew) reportDuplicate(definition, index, first->second);
                // A name that lacks its quotes has its own finding, which those who use it need not repeat.
                if (definition.name != definition.engineName)
                    defined_.try_emplace({definition.kind, definition.name}, Defined{&definition, index});
            }
        }
    }

    void reportDuplicate(const Definition& definition, size_t index, const Defined& first) {
        CheckedFile& later = files_[index];
        CheckedFile& earlier = files_[first.file];
        if (later.role() == Role::Neighbour || earlier.role() == Role::Neighbour) return;
        if (later.report.isForeign || earlier.report.isForeign) return;
        const bool atLater = later.role() == Role::Subject;
        (atLater ? later : earlier)
            .report.findings.push_back({Severity::Error,
                                        "script/duplicate-name",
                                        atLater ? definition.at : first.definition->at,
                                        fmt::format("{} '{}' is defined twice", definition.kind, definition.engineName),
                                        "the engine gives up on the rest of the later file",
                                        {},
                                        atLater ? first.definition->at : definition.at,
                                        atLater ? "first defined here" : "defined again here"});
    }

    // Each distinct name once, since projects name a few textures very often.
    void lookUpAllFiles() {
        for (const CheckedFile& file : files_) {
            if (file.role() != Role::Subject && !settings_.unused) continue;
            for (const Reference& each : file.report.references) {
                if (namesFile(each.kind)) answers_.try_emplace({each.name, each.frames, each.cube});
            }
            for (const AssetReference& each : file.assetReferences) {
                if (namesFile(each.kind)) answers_.try_emplace({each.name});
            }
        }
        std::vector<std::pair<const FileQuery, FileAnswer>*> entries;
        entries.reserve(answers_.size());
        for (auto& entry : answers_) entries.push_back(&entry);
        parallelFor(entries.size(), [&](size_t i) { entries[i]->second = lookUpFiles(resources_, entries[i]->first); });
    }

    std::optional<FileProblem> problemWith(std::string_view kind, const FileQuery& query) {
        const FileAnswer& answer = answers_.at(query);
        if (answer.missing.empty()) {
            if (answer.asked.empty()) return std::nullopt;
            return FileProblem{
                Severity::Warning, "ref/letter-case",
                fmt::format("'{}' is spelt '{}' on disk, so it is found only on Windows", answer.asked, answer.spelt)};
        }
        if (settings_.grammar->provides(kind, query.name) || !settings_.selection.admits(missingCode(kind)))
            return std::nullopt;
        const std::string& first = answer.missing.front();
        FileProblem problem{Severity::Error, missingCode(kind),
                            fmt::format("{} '{}' is not found", kind == "import" ? "the import" : kind, first),
                            suggestion({sortOfFile(first), first})};
        if (answer.missing.size() > 1) {
            problem.message +=
                fmt::format(", nor {} of '{}'",
                            counted(answer.missing.size() - 1, query.cube ? "more face" : "more frame"), query.name);
        } else if (query.cube && answer.found.empty()) {
            problem.message += ", nor are its six faces";
        }
        if (kind == "texture" && problem.hint.empty() && query.name.find('.') == std::string_view::npos) {
            problem.severity = Severity::Warning;
            problem.hint =
                "with no extension, it may be one that the program makes: if so, declare it in a file for --grammar";
        }
        return problem;
    }

    void checkReference(const Reference& reference, size_t index) {
        Findings& findings = files_[index].report.findings;
        const auto add = [&](Severity severity, std::string_view code, std::string message,
                             std::string hint) -> Finding& {
            Finding& finding =
                findings.emplace_back(Finding{severity, code, reference.at, std::move(message), std::move(hint)});
            if (reference.heir.source) {
                finding.related = reference.heir;
                finding.relatedMessage = fmt::format("inherited by '{}'", reference.heir.text);
            }
            return finding;
        };
        if (namesFile(reference.kind)) {
            auto problem = problemWith(reference.kind, {reference.name, reference.frames, reference.cube});
            if (problem) add(problem->severity, problem->code, std::move(problem->message), std::move(problem->hint));
            return;
        }
        const auto found = defined_.find({reference.kind, reference.name});
        if (found == defined_.end()) {
            if (settings_.grammar->provides(reference.kind, reference.name)) return;
            add(reference.optional ? Severity::Warning : Severity::Error, missingCode(reference.kind),
                fmt::format("{} '{}' is not defined", reference.kind, reference.name),
                suggestion({reference.kind, reference.name}));
            return;
        }
        const auto& [definition, file, used] = found->second;
        Finding* finding = nullptr;
        if (!reference.late && !files_[file].onlyImported &&
            std::pair(file, definition->position) > std::pair(index, reference.position)) {
            finding = &add(Severity::Error, "ref/load-order",
                           fmt::format("{} '{}' is used before it is defined", reference.kind, reference.name),
                           file == index ? "move the definition above its use"
                                         : "the engine loads .program files, then .material, .particle, .compositor, "
                                           ".os, .fontdef and .overlay");
        } else if (!reference.keyword.empty() &&
                   reference.keyword.find(definition->keyword) == std::string_view::npos &&
                   !definition->keyword.starts_with("tessel")) {
            finding = &add(Severity::Warning, "script/wrong-program",
                           fmt::format("'{}' is {}, which does not suit {}", reference.name,
                                       withArticle(definition->keyword), reference.keyword),
                           "");
        }
        if (!finding) return;
        finding->related = definition->at;
        finding->relatedMessage = "defined here";
    }

    void checkAssetReference(const AssetReference& reference, CheckedFile& file) {
        if (namesFile(reference.kind)) {
            const auto problem = problemWith(reference.kind, {reference.name});
            if (problem)
                file.diagnostics.add(
                    {problem->severity, std::string(problem->code), {file.name()}, problem->message, problem->hint});
            return;
        }
        const auto found = defined_.find({reference.kind, reference.name});
        if (found == defined_.end()) {
            if (settings_.grammar->provides(reference.kind, reference.name)) return;
            const auto* first = &*std::ranges::find(file.assetReferences, reference.name, &AssetReference::name);
            if (first != &reference) return;
            file.diagnostics.error("ref/material", {file.name()},
                                   fmt::format("material '{}' of {} is not defined", reference.name, reference.user),
                                   suggestion({reference.kind, reference.name}));
            return;
        }
        for (const CoordinateUse& use : found->second.definition->coordinates) {
            if (use.set >= kCoordinateSets || reference.coordinates[use.set]) continue;
            Diagnostic diagnostic{Severity::Warning,
                                  "mesh/missing-coordinates",
                                  {file.name()},
                                  fmt::format("{} lacks texture coordinate set {}, which its material '{}' reads",
                                              reference.user, use.set, reference.name)};
            diagnostic.related.push_back({use.at.place(), "read here"});
            file.diagnostics.add(std::move(diagnostic));
        }
    }

    // However many heirs a parent has in a file, one import mends them all.
    void checkParents(CheckedFile& file) {
        std::unordered_map<std::string_view, size_t> heirs;
        for (const Reference& missing : file.report.missingParents) ++heirs[missing.name];
        if (!heirs.empty() && possibleParents_.empty()) indexPossibleParents();
        for (const Reference& missing : file.report.missingParents) {
            const size_t count = std::exchange(heirs[missing.name], 0);
            if (count == 0) continue;
            Finding finding{Severity::Error, "ref/parent", missing.at,
                            fmt::format("the parent '{}' is not found", missing.name)};
            if (const auto home = possibleParents_.find(missing.name); home != possibleParents_.end()) {
                const std::string_view homeName = fileNameOf(home->second.source->name());
                finding.message =
                    fmt::format("the parent '{}' is in {}, which this file does not import", missing.name, homeName);
                finding.hint = fmt::format("add the line: import * from \"{}\"", homeName);
                finding.related = home->second;
                finding.relatedMessage = "defined here";
            } else {
                finding.hint = suggestion({"parent", missing.name});
            }
            if (count > 1) finding.message += fmt::format(" ({} objects inherit from it)", count);
            file.report.findings.push_back(std::move(finding));
        }
    }

    void indexPossibleParents() {
        for (const CheckedFile& file : files_) {
            for (const Span& name : file.report.topLevelNames) possibleParents_.try_emplace(name.text, name);
        }
    }

    void checkTextureSettings() {
        std::unordered_map<std::string_view, const TextureUse*> latest;
        for (CheckedFile& file : files_) {
            if (file.role() == Role::Neighbour || file.onlyImported) continue;
            for (const TextureUse& use : file.report.textures) {
                const TextureUse* earlier = std::exchange(latest[use.name], &use);
                if (!earlier || earlier->settings == use.settings) continue;
                file.report.findings.push_back(
                    {Severity::Error,
                     "script/texture-conflict",
                     use.at,
                     fmt::format("texture '{}' was declared before with other settings", use.name),
                     "all units share one texture, so its type, mipmaps, format and gamma must agree",
                     {},
                     earlier->at,
                     "declared here"});
            }
        }
    }

    // A `texture_alias` line can go once no script sets that alias.
    void offerAliasRemovals() {
        std::unordered_set<std::string_view> set;
        for (const CheckedFile& file : files_) set.insert(file.report.aliasesSet.begin(), file.report.aliasesSet.end());
        for (CheckedFile& file : files_) {
            for (const auto& [alias, index] : file.report.aliasLines) {
                if (set.contains(alias)) file.report.findings[index].fix.clear();
            }
        }
    }

    void reportUnused() {
        std::unordered_set<std::string_view> parents;
        std::unordered_set<std::string_view> usedFiles;
        const auto use = [this](Name name) {
            if (const auto found = defined_.find(name); found != defined_.end()) found->second.used = true;
        };
        for (const CheckedFile& file : files_) {
            for (const Reference& reference : file.report.references) use({reference.kind, reference.name});
            for (const AssetReference& reference : file.assetReferences) use({reference.kind, reference.name});
            parents.insert(file.report.parents.begin(), file.report.parents.end());
        }
        for (const auto& entry : answers_) usedFiles.insert(entry.second.found.begin(), entry.second.found.end());

        // Meshes, particle systems, overlays and compositors are what programs ask for by name.
        for (const auto& [key, each] : defined_) {
            const bool isMeansToAnEnd =
                key.kind == "material" || key.kind == "program" || key.kind == "font" || key.kind == "sampler";
            if (each.used || !isMeansToAnEnd || parents.contains(key.name) || key.name != each.definition->name)
                continue;
            files_[each.file].report.findings.push_back(
                {Severity::Warning, "unused/definition", each.definition->at,
                 fmt::format("no script or mesh uses {} '{}'", key.kind, key.name)});
        }
        for (CheckedFile& file : files_) {
            const bool isMeansToAnEnd =
                hasImageExtension(file.name()) || endsWithIgnoringCase(file.name(), ".skeleton");
            if (isMeansToAnEnd && !usedFiles.contains(file.name())) {
                file.diagnostics.warning("unused/file", {file.name()}, "no script or mesh uses this file");
            }
        }
    }

    // The kind of a file is its sortOfFile().
    std::string suggestion(Name missing) {
        if (const auto known = suggestions_.find(missing); known != suggestions_.end()) return known->second;
        if (suggestions_.size() == kMostSuggestions) return {};
        const auto [entry, isNew] = candidates_.try_emplace(missing.kind);
        std::vector<std::string_view>& names = entry->second;
        if (isNew) names = namesOfKind(missing.kind);
        if (!missing.kind.starts_with('.')) return suggestions_[missing] = didYouMean(missing.name, names);
        // An extension says nothing of how alike two files' names are.
        const auto stem = closestMatch(stemOf(missing.name), names);
        const auto file = std::ranges::find_if(all_, [&](const InputFile& each) {
            return stem == stemOf(each.resource.path) && sortOfFile(each.resource.path) == missing.kind;
        });
        return suggestions_[missing] =
                   file == all_.end() ? "" : fmt::format("did you mean '{}'?", fileNameOf(file->resource.path));
    }

    std::vector<std::string_view> namesOfKind(std::string_view kind) const {
        std::vector<std::string_view> names;
        if (kind.starts_with('.')) {
            for (const InputFile& file : all_) {
                if (sortOfFile(file.resource.path) == kind) names.push_back(stemOf(file.resource.path));
            }
        }
        for (const CheckedFile& file : files_) {
            for (const Definition& definition : file.report.definitions) {
                if (definition.kind == kind) names.push_back(definition.name);
            }
            for (size_t i = 0; kind == "parent" && i < file.report.topLevelNames.size(); ++i)
                names.push_back(file.report.topLevelNames[i].text);
        }
        return names;
    }

    std::span<CheckedFile> files_;
    const std::vector<InputFile>& all_;
    const Resources& resources_;
    const Settings& settings_;
    std::unordered_map<Name, Defined, NameHash> defined_;
    std::unordered_map<FileQuery, FileAnswer, NameHash> answers_;
    std::unordered_map<std::string_view, Span> possibleParents_;
    std::unordered_map<Name, std::string, NameHash> suggestions_;
    std::unordered_map<std::string_view, std::vector<std::string_view>> candidates_;
};

}  // namespace

bool hasLooseEnds(std::span<const CheckedFile> files) {
    std::unordered_set<Name, NameHash> defined;
    for (const CheckedFile& file : files) {
        for (const Definition& definition : file.report.definitions) defined.insert({definition.kind, definition.name});
    }
    const auto isLoose = [&](const auto& reference) {
        return !namesFile(reference.kind) && !defined.contains({reference.kind, reference.name});
    };
    return std::ranges::any_of(files, [&](const CheckedFile& file) {
        const ScriptReport& report = file.report;
        return !report.missingParents.empty() || !report.aliasLines.empty() ||
               std::ranges::any_of(report.references, isLoose) || std::ranges::any_of(file.assetReferences, isLoose);
    });
}

void checkAcrossFiles(std::span<CheckedFile> files, const std::vector<InputFile>& all, const Resources& resources,
                      const Settings& settings) {
    CrossChecker(files, all, resources, settings).run();
}

}  // namespace ogrecook::check
