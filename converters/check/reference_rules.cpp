#include "converters/check/reference_rules.h"

#include <algorithm>
#include <utility>

#include "converters/check/suggester.h"
#include "converters/check/wording.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::check {
namespace {

std::string_view missingCode(std::string_view kind) {
    static constexpr std::pair<std::string_view, std::string_view> kCodes[] = {
        {"texture", "ref/texture"},   {"image", "ref/texture"},     {"source", "ref/source"},
        {"mesh", "ref/mesh"},         {"skeleton", "ref/skeleton"}, {"import", "ref/import"},
        {"material", "ref/material"}, {"font", "ref/font"},         {"program", "ref/program"},
    };
    const auto* found = std::ranges::find(kCodes, kind, [](const auto& row) { return row.first; });
    return found == std::end(kCodes) ? "ref/object" : found->second;
}

// What is wrong with a reference.
struct Problem {
    Severity severity;
    std::string_view code;
    std::string message;
    std::string hint;
    std::string_view misspelt;  // the name to look for a better one of
    const Definition* definition = nullptr;
};

class ReferenceChecker {
public:
    ReferenceChecker(std::span<CheckedFile> files, const Definitions& defined, const FileAnswers& answers,
                     const std::vector<InputFile>& inputs, const Settings& settings)
        : files_(files),
          defined_(defined),
          answers_(answers),
          settings_(settings),
          suggester_(files, inputs),
          wantingHints_(files.size()) {}

    void checkAll() {
        parallelFor(files_.size(), [&](size_t index) {
            if (files_[index].role() == Role::Subject) checkScriptReferences(index);
        });
        findPossibleParents();
        // The suggester tires, so until then it is asked in a fixed order.
        size_t first = 0;
        for (; first < files_.size() && !suggester_.isTired(); ++first) checkWithHints(first);
        parallelFor(files_.size() - first, [&](size_t index) { checkWithHints(first + index); });
    }

private:
    bool isWorthReporting(std::string_view kind, std::string_view name) const {
        return settings_.selection.admits(missingCode(kind)) && !settings_.grammar->provides(kind, name);
    }

    std::optional<Problem> problemWithFile(std::string_view kind, const FileQuery& query) const {
        const FileAnswer& answer = answers_.at(query);
        if (answer.missing.empty()) {
            if (answer.asked.empty()) return std::nullopt;
            return Problem{
                Severity::Warning, "ref/letter-case",
                fmt::format("'{}' is spelt '{}' on disk, so it is found only on Windows", answer.asked, answer.spelt)};
        }
        if (!isWorthReporting(kind, query.name)) return std::nullopt;
        const std::string& first = answer.missing.front();
        Problem problem{Severity::Error, missingCode(kind), fmt::format("{} '{}' is not found", kind, first)};
        if (answer.found.empty()) problem.misspelt = first;
        if (answer.missing.size() > 1) {
            problem.message +=
                fmt::format(", nor {} of '{}'",
                            counted(answer.missing.size() - 1, query.cube ? "more face" : "more frame"), query.name);
        } else if (query.cube && answer.found.empty()) {
            problem.message += ", nor are its six faces";
        }
        if (kind == "texture" && query.name.find('.') == std::string_view::npos) {
            problem.severity = Severity::Warning;
            problem.hint =
                "with no extension, it may be one that the program makes: if so, declare it in a file for --grammar";
        }
        return problem;
    }

    std::optional<Problem> problemWithName(const Reference& reference, size_t index) const {
        const auto found = defined_.find({reference.kind, reference.name, reference.hash});
        if (found == defined_.end()) {
            if (!isWorthReporting(reference.kind, reference.name)) return std::nullopt;
            return Problem{reference.optional ? Severity::Warning : Severity::Error, missingCode(reference.kind),
                           fmt::format("{} '{}' is not defined", reference.kind, reference.name), "", reference.name};
        }
        const auto& [definition, file] = found->second;
        if (!reference.late && !files_[file].onlyImported &&
            std::pair(file, definition->position) > std::pair(index, reference.position)) {
            const bool sameKind = script::fileKindOf(files_[file].name()) == script::fileKindOf(files_[index].name());
            return Problem{Severity::Error,
                           "ref/load-order",
                           fmt::format("{} '{}' is used before it is defined", reference.kind, reference.name),
                           file == index ? "move the definition above its use"
                           : sameKind ? "files of one kind load in the order of their names, or of the disk: move the "
                                        "definition to a kind that loads earlier"
                                      : "the engine loads .program files, then .material, .particle, .compositor, .os, "
                                        ".fontdef and .overlay",
                           {},
                           definition};
        }
        // "shadow_caster_vertex_program_ref" holds "vertex_program". Tessellation was spelt in two ways.
        if (reference.keyword.empty() || reference.keyword.find(definition->keyword) != std::string_view::npos ||
            (reference.keyword.starts_with("tessel") && definition->keyword.starts_with("tessel"))) {
            return std::nullopt;
        }
        return Problem{Severity::Warning,
                       "script/wrong-program",
                       fmt::format("'{}' is {}, which does not suit {}", reference.name,
                                   withArticle(definition->keyword), reference.keyword),
                       "",
                       {},
                       definition};
    }

    void checkScriptReferences(size_t index) {
        ScriptReport& report = files_[index].report;
        for (const Reference& reference : report.references) {
            auto problem = namesFile(reference.kind) ? problemWithFile(reference.kind, queryOf(reference))
                                                     : problemWithName(reference, index);
            if (!problem) continue;
            if (!problem->misspelt.empty()) {
                wantingHints_[index].emplace_back(report.findings.size(), Name{reference.kind, problem->misspelt});
            }
            Finding& finding = report.findings.emplace_back(Finding{
                problem->severity, problem->code, reference.at, std::move(problem->message), std::move(problem->hint)});
            if (problem->definition) {
                finding.related = problem->definition->at;
                finding.relatedMessage = "defined here";
            } else if (reference.heir.source) {
                finding.related = reference.heir;
                finding.relatedMessage = fmt::format("inherited by '{}'", reference.heir.text);
            }
        }
    }

    void checkWithHints(size_t index) {
        CheckedFile& file = files_[index];
        if (file.role() != Role::Subject) return;
        for (const auto& [finding, name] : wantingHints_[index]) {
            const std::string& hint = suggester_.hintFor(name);
            if (!hint.empty()) file.report.findings[finding].hint = hint;
        }
        checkAssetReferences(file);
        checkParents(file);
    }

    void checkAssetReferences(CheckedFile& file) {
        std::unordered_set<std::string_view> reported;
        for (const AssetReference& reference : file.assetReferences) {
            std::optional<Problem> problem;
            if (namesFile(reference.kind)) {
                problem = problemWithFile(reference.kind, {reference.name});
            } else if (const auto found = defined_.find({reference.kind, reference.name}); found != defined_.end()) {
                checkCoordinates(reference, *found->second.definition, file);
            } else if (isWorthReporting(reference.kind, reference.name)) {
                problem = {Severity::Error, missingCode(reference.kind),
                           fmt::format("{} '{}' of {} is not defined", reference.kind, reference.name, reference.user),
                           "", reference.name};
            }
            if (!problem || !reported.insert(reference.name).second) continue;
            file.diagnostics.add(
                {problem->severity, std::string(problem->code), reference.place.value_or(Place{file.name()}),
                 problem->message,
                 problem->misspelt.empty() ? problem->hint : suggester_.hintFor({reference.kind, problem->misspelt})});
        }
    }

    static void checkCoordinates(const AssetReference& reference, const Definition& material, CheckedFile& file) {
        for (const CoordinateUse& use : material.coordinates) {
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
        for (const Reference& missing : file.report.missingParents) {
            const size_t count = std::exchange(heirs[missing.name], 0);
            if (count == 0) continue;
            Finding finding{Severity::Error, "ref/parent", missing.at,
                            fmt::format("the parent '{}' is not found", missing.name)};
            if (const Span home = possibleParents_.at({{}, missing.name, missing.hash}); home.source) {
                const std::string_view homeName = fileNameOf(home.source->name());
                finding.message =
                    fmt::format("the parent '{}' is in {}, which this file does not import", missing.name, homeName);
                finding.hint = fmt::format("add the line: import * from \"{}\"", homeName);
                finding.related = home;
                finding.relatedMessage = "defined here";
            } else {
                finding.hint = suggester_.hintFor({"parent", missing.name});
            }
            if (count > 1) finding.message += fmt::format(" ({} objects inherit from it)", count);
            file.report.findings.push_back(std::move(finding));
        }
    }

    void findPossibleParents() {
        for (const CheckedFile& file : files_) {
            for (const Reference& each : file.report.missingParents) possibleParents_[{{}, each.name, each.hash}];
        }
        if (possibleParents_.empty()) return;
        for (const CheckedFile& file : files_) {
            for (const Name& each : file.report.topLevelNames) {
                const auto found = possibleParents_.find(each);
                if (found != possibleParents_.end() && !found->second.source)
                    found->second = {file.source.get(), each.name};
            }
        }
    }

    std::span<CheckedFile> files_;
    const Definitions& defined_;
    const FileAnswers& answers_;
    const Settings& settings_;
    Suggester suggester_;
    std::vector<std::vector<std::pair<size_t, Name>>> wantingHints_;  // for each file: a finding's index, and its name
    std::unordered_map<Name, Span, NameHash> possibleParents_;        // with no source where no file has the name
};

}  // namespace

void checkReferences(std::span<CheckedFile> files, const Definitions& defined, const FileAnswers& answers,
                     const std::vector<InputFile>& inputs, const Settings& settings) {
    ReferenceChecker(files, defined, answers, inputs, settings).checkAll();
}

}  // namespace ogrecook::check
