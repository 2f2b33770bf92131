#include "converters/check/cross_rules.h"

#include <utility>

#include "converters/check/reference_rules.h"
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

// A `texture_alias` line can go only once no script sets that alias.
void keepAliasesInUse(std::span<CheckedFile> files) {
    std::unordered_set<std::string_view> set;
    for (const CheckedFile& file : files) set.insert(file.report.aliasesSet.begin(), file.report.aliasesSet.end());
    for (CheckedFile& file : files) {
        for (const auto& [alias, index] : file.report.aliasLines) {
            if (set.contains(alias)) file.report.findings[index].fix.clear();
        }
    }
}

// Meshes, particle systems, overlays and compositors are left alone: they are what programs ask for by name.
void reportUnused(std::span<CheckedFile> files, const std::unordered_set<std::string>& filesReached) {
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
                used.contains({"parent", each.name}))
                continue;
            file.report.findings.push_back({Severity::Warning, "unused/definition", each.at,
                                            fmt::format("no script or mesh uses {} '{}'", each.kind, each.name)});
        }
        const bool servesOthers = hasImageExtension(file.name()) || endsWithIgnoringCase(file.name(), ".skeleton");
        if (servesOthers && !filesReached.contains(file.name())) {
            file.diagnostics.warning("unused/file", {file.name()}, "no script or mesh uses this file");
        }
    }
}

}  // namespace

void checkAcrossFiles(std::span<CheckedFile> files, const std::vector<InputFile>& inputs, const Resources& resources,
                      const Settings& settings) {
    std::pmr::monotonic_buffer_resource memory;
    const Definitions defined = indexDefinitions(files, memory);
    const auto filesReached = checkReferences(files, defined, inputs, resources, settings);
    if (settings.version >= kComparesTextureSettings) checkTextureSettings(files);
    keepAliasesInUse(files);
    if (settings.unused) reportUnused(files, filesReached);
}

}  // namespace ogrecook::check
