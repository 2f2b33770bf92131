#include "converters/check/definitions.h"

#include <algorithm>

namespace ogrecook::check {
namespace {

void reportDuplicate(CheckedFile& earlier, const Definition& first, CheckedFile& later, const Definition& second) {
    if (later.role() == Role::Neighbour || earlier.role() == Role::Neighbour) return;
    if (later.report.isForeign || earlier.report.isForeign) return;
    const bool atLater = later.role() == Role::Subject;
    const Span other = atLater ? first.at : second.at;
    Finding finding{Severity::Error, "script/duplicate-name", atLater ? second.at : first.at,
                    fmt::format("{} '{}' is also defined at {}:{}", second.kind, second.engineName,
                                other.source->name(), other.place().line),
                    "the engine gives up on the rest of the later file"};
    finding.related = other;
    finding.relatedMessage = atLater ? "first defined here" : "defined again here";
    (atLater ? later : earlier).report.findings.push_back(std::move(finding));
}

}  // namespace

Definitions indexDefinitions(std::span<CheckedFile> files, std::pmr::memory_resource& memory) {
    size_t count = 0;
    for (const CheckedFile& file : files) count += file.report.definitions.size();
    Definitions defined(count, &memory);
    for (size_t index = 0; index < files.size(); ++index) {
        for (const Definition& each : files[index].report.definitions) {
            if (files[index].onlyImported && each.kind != "overlay_element") continue;
            const auto [entry, isNew] =
                defined.try_emplace({each.kind, each.engineName, each.hash}, Defined{&each, index});
            if (!isNew) reportDuplicate(files[entry->second.file], *entry->second.definition, files[index], each);
            // A name that lacks its quotes has its own finding, which those who use it need not repeat.
            if (each.name.size() != each.engineName.size()) {
                defined.try_emplace({each.kind, each.name}, Defined{&each, index});
            }
        }
    }
    return defined;
}

bool namesFile(std::string_view kind) {
    return kind == "texture" || kind == "image" || kind == "source" || kind == "mesh" || kind == "skeleton" ||
           kind == "import";
}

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
        return !report.missingParents.empty() || !report.aliasLines.empty() || !report.unquotedDefinitions.empty() ||
               std::ranges::any_of(report.references, isLoose) || std::ranges::any_of(file.assetReferences, isLoose);
    });
}

}  // namespace ogrecook::check
