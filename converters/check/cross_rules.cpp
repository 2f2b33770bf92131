#include "converters/check/cross_rules.h"

#include <algorithm>
#include <utility>

#include "converters/check/reference_rules.h"
#include "formats/base/parallel.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"

namespace ogrecook::check {
namespace {

constexpr EngineVersion kComparesTextureSettings{14, 0, 0};

void checkTextureSettings(std::span<CheckedFile> files) {
    std::unordered_map<Name, const TextureUse*, NameHash> latest;
    for (CheckedFile& file : files) {
        if (file.role() == Role::Neighbour || file.onlyImported) continue;
        for (const TextureUse& use : file.report.textures) {
            const TextureUse* earlier = std::exchange(latest[{{}, use.name, use.hash}], &use);
            if (!earlier || earlier->settings == use.settings) continue;
            Finding finding{Severity::Error, "script/texture-conflict", use.at,
                            fmt::format("texture '{}' was declared before with other settings", use.name),
                            "all units share one texture, so its type, mipmaps, format and gamma must agree"};
            finding.related = earlier->at;
            finding.relatedMessage = "declared here";
            file.report.findings.push_back(std::move(finding));
        }
    }
}

using NameSet = std::unordered_set<std::string_view>;

// Takes back the fixes that would change what some other line means.
void guardFixes(std::span<CheckedFile> files, GuardedFixes ScriptReport::*guarded,
                void (*collect)(const CheckedFile&, NameSet&)) {
    if (std::ranges::all_of(files, [&](const CheckedFile& file) { return (file.report.*guarded).empty(); })) return;
    NameSet reliedOn;
    for (const CheckedFile& file : files) collect(file, reliedOn);
    for (CheckedFile& file : files) {
        for (const auto& [name, index] : file.report.*guarded) {
            if (reliedOn.contains(name)) file.report.findings[index].fix.clear();
        }
    }
}

void collectAliases(const CheckedFile& file, NameSet& names) {
    names.insert(file.report.aliasesSet.begin(), file.report.aliasesSet.end());
}

void collectUses(const CheckedFile& file, NameSet& names) {
    for (const Reference& reference : file.report.references) names.insert(reference.name);
    for (const AssetReference& reference : file.assetReferences) names.insert(reference.name);
    names.insert(file.report.parents.begin(), file.report.parents.end());
}

void collectDefinitions(const CheckedFile& file, NameSet& names) {
    for (const Definition& definition : file.report.definitions) names.insert(definition.name);
}

// Meshes, particle systems, overlays and compositors are left alone: they are what programs ask for by name.
void reportUnused(std::span<CheckedFile> files, const FileAnswers& answers) {
    NameSet filesReached;
    for (const auto& entry : answers) filesReached.insert(entry.second.found.begin(), entry.second.found.end());
    std::unordered_set<Name, NameHash> used;
    for (const CheckedFile& file : files) {
        for (const Reference& reference : file.report.references) used.insert({reference.kind, reference.name});
        for (const AssetReference& reference : file.assetReferences) used.insert({reference.kind, reference.name});
        for (const std::string_view parent : file.report.parents) used.insert({"parent", parent});
    }
    for (CheckedFile& file : files) {
        for (const Definition& each : file.report.definitions) {
            const bool servesOthers =
                each.kind == "material" || each.kind == "program" || each.kind == "font" || each.kind == "sampler";
            if (!servesOthers || file.report.isForeign || used.contains({each.kind, each.name}) ||
                used.contains({"parent", each.name})) {
                continue;
            }
            file.report.findings.push_back(
                {Severity::Warning, "unused/definition", each.at,
                 fmt::format("no script, mesh or scene uses {} '{}'", each.kind, each.name)});
        }
        const bool servesOthers = hasImageExtension(file.name()) || endsWithIgnoringCase(file.name(), ".skeleton");
        if (servesOthers && !filesReached.contains(file.name())) {
            file.diagnostics.warning("unused/file", {file.name()}, "no script, mesh or scene uses this file");
        }
    }
}

}  // namespace

void checkAcrossFiles(std::span<CheckedFile> files, const std::vector<InputFile>& inputs, const Resources& resources,
                      const Settings& settings) {
    std::pmr::monotonic_buffer_resource memory;
    Definitions defined(&memory);
    FileAnswers answers;
    parallelFor(2, [&](size_t half) {
        if (half == 0) {
            defined = indexDefinitions(files, memory);
            if (settings.version >= kComparesTextureSettings) checkTextureSettings(files);
        } else {
            answers = lookUpNamedFiles(files, resources, settings);
        }
    });
    checkReferences(files, defined, answers, inputs, settings);
    guardFixes(files, &ScriptReport::aliasLines, collectAliases);
    guardFixes(files, &ScriptReport::unquotedDefinitions, collectUses);
    guardFixes(files, &ScriptReport::unquotedReferences, collectDefinitions);
    if (settings.unused) reportUnused(files, answers);
}

}  // namespace ogrecook::check
