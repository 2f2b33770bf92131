#include "converters/check/file_lookup.h"

#include <algorithm>
#include <array>

#include "converters/check/definitions.h"
#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::check {
namespace {

constexpr uint32_t kMostFramesLookedUp = 4096;

using FaceSuffixes = std::array<std::string_view, 6>;
constexpr FaceSuffixes kNamedFaces{"_fr", "_bk", "_lf", "_rt", "_up", "_dn"};
constexpr FaceSuffixes kAxisFaces{"_px", "_nx", "_py", "_ny", "_pz", "_nz"};

std::string withSuffix(std::string_view name, std::string_view suffix) {
    const std::string_view base = withoutExtension(name);
    return fmt::format("{}{}{}", base, suffix, name.substr(base.size()));
}

void lookUpOne(const Resources& resources, std::string name, FileAnswer& answer) {
    const auto found = resources.find(name);
    if (!found) return answer.missing.push_back(std::move(name));
    answer.found.push_back(found->file);
    // Only as much of the path counts as the name gives.
    const bool wholeName = endsWithIgnoringCase(found->file, name);
    const std::string_view spelt =
        wholeName ? std::string_view(found->file).substr(found->file.size() - name.size()) : fileNameOf(found->file);
    if (!answer.asked.empty() || (wholeName ? name == spelt : fileNameOf(name) == spelt)) return;
    answer.spelt = spelt;
    answer.asked = std::move(name);
}

FileAnswer lookUpFaces(const Resources& resources, std::string_view name, const FaceSuffixes& suffixes) {
    FileAnswer answer;
    for (const std::string_view suffix : suffixes) lookUpOne(resources, withSuffix(name, suffix), answer);
    return answer;
}

FileAnswer lookUpFiles(const Resources& resources, const FileQuery& query) {
    FileAnswer answer;
    for (uint32_t frame = 0; frame < std::min(query.frames, kMostFramesLookedUp); ++frame) {
        lookUpOne(resources, withSuffix(query.name, fmt::format("_{}", frame)), answer);
    }
    if (query.frames > 0) return answer;
    lookUpOne(resources, std::string(query.name), answer);
    if (!query.cube || answer.missing.empty()) return answer;
    for (const FaceSuffixes& suffixes : {kNamedFaces, kAxisFaces}) {
        FileAnswer faces = lookUpFaces(resources, query.name, suffixes);
        if (!faces.found.empty()) return faces;
    }
    return answer;
}

}  // namespace

// Each distinct name once, since projects name a few textures very often.
FileAnswers lookUpNamedFiles(std::span<const CheckedFile> files, const Resources& resources, const Settings& settings) {
    FileAnswers answers;
    for (const CheckedFile& file : files) {
        if (file.role() != Role::Subject && !settings.unused) continue;
        for (const Reference& each : file.report.references) {
            if (namesFile(each.kind)) answers.try_emplace(queryOf(each));
        }
        for (const AssetReference& each : file.assetReferences) {
            if (namesFile(each.kind)) answers.try_emplace({each.name});
        }
    }
    std::vector<FileAnswers::value_type*> entries;
    entries.reserve(answers.size());
    for (auto& entry : answers) entries.push_back(&entry);
    parallelFor(entries.size(), [&](size_t i) { entries[i]->second = lookUpFiles(resources, entries[i]->first); });
    return answers;
}

}  // namespace ogrecook::check
