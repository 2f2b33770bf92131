#include "converters/check/suggester.h"

#include <algorithm>

#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"

namespace ogrecook::check {
namespace {

constexpr size_t kMostSuggestions = 100;
constexpr int kMostLetterChanges = 6;
constexpr size_t kMostNearNames = 32;

// Files that could stand in for each other: any image for an image, and otherwise those of one extension.
std::string_view sortOfFile(std::string_view path) {
    const std::string_view extension = path.substr(withoutExtension(path).size());
    return extension.empty() || hasImageExtension(path) ? ".image" : extension;
}

}  // namespace

Suggester::LetterCounts Suggester::lettersOf(std::string_view name) {
    LetterCounts letters{};
    for (const char c : name) ++letters[static_cast<uint8_t>(c) % letters.size()];  // which also folds the case
    return letters;
}

const std::vector<Suggester::Candidate>& Suggester::candidatesOf(std::string_view sort) {
    const auto [entry, isNew] = candidates_.try_emplace(sort);
    std::vector<Candidate>& candidates = entry->second;
    if (!isNew) return candidates;
    const auto add = [&](std::string_view compared, std::string_view shown) {
        candidates.push_back({lettersOf(compared), compared, shown});
    };
    if (sort.starts_with('.')) {
        for (const InputFile& input : inputs_) {
            const std::string& path = input.resource.path;
            if (path.ends_with(sort) || (sort == ".image" && hasImageExtension(path))) {
                add(stemOf(path), fileNameOf(path));
            }
        }
        return candidates;
    }
    for (const CheckedFile& file : files_) {
        for (const Definition& definition : file.report.definitions) {
            if (definition.kind == sort) add(definition.name, definition.name);
        }
        if (sort != "parent") continue;
        for (const std::string_view name : file.report.topLevelNames) add(name, name);
    }
    return candidates;
}

const std::string& Suggester::hintFor(Name missing) {
    if (const auto known = hints_.find(missing); known != hints_.end()) return known->second;
    if (hints_.size() == kMostSuggestions) return none_;
    const bool isFile = namesFile(missing.kind);
    const std::string_view compared = isFile ? stemOf(missing.name) : missing.name;
    const LetterCounts letters = lettersOf(compared);
    std::vector<std::pair<int, const Candidate*>> near;
    for (const Candidate& candidate : candidatesOf(isFile ? sortOfFile(missing.name) : missing.kind)) {
        int changes = 0;
        for (size_t i = 0; i < letters.size(); ++i) changes += std::abs(letters[i] - candidate.letters[i]);
        if (changes <= kMostLetterChanges) near.emplace_back(changes, &candidate);
    }
    std::vector<std::string_view> names(std::min(near.size(), kMostNearNames));
    std::ranges::partial_sort(near, near.begin() + std::ssize(names));
    for (size_t i = 0; i < names.size(); ++i) names[i] = near[i].second->compared;

    std::string& hint = hints_[missing];
    if (const auto match = closestMatch(compared, names)) {
        hint = fmt::format("did you mean '{}'?", near[std::ranges::find(names, *match) - names.begin()].second->shown);
    }
    return hint;
}

}  // namespace ogrecook::check
