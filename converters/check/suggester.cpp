#include "converters/check/suggester.h"

#include <algorithm>

#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"

namespace ogrecook::check {
namespace {

constexpr size_t kMostSuggestions = 100;
constexpr int kMostLetterChanges = 6;
constexpr size_t kMostNearNames = 32;
constexpr size_t kFilesPerShelf = 64;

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

void Suggester::addCandidates(std::string_view sort, size_t index, std::vector<Candidate>& candidates) const {
    const auto add = [&](std::string_view compared, std::string_view shown) {
        candidates.push_back({lettersOf(compared), compared, shown});
    };
    if (sort.starts_with('.')) {
        const std::string& path = inputs_[index].resource.path;
        if (path.ends_with(sort) || (sort == ".image" && hasImageExtension(path))) add(stemOf(path), fileNameOf(path));
    } else if (sort == "parent") {
        for (const Name& each : files_[index].report.topLevelNames) add(each.name, each.name);
    } else {
        for (const Definition& each : files_[index].report.definitions) {
            if (each.kind == sort) add(each.name, each.name);
        }
    }
}

const Suggester::Shelves& Suggester::candidatesOf(std::string_view sort) {
    const auto [entry, isNew] = candidates_.try_emplace(sort, files_.size() / kFilesPerShelf + 1);
    Shelves& shelves = entry->second;
    parallelRanges(isNew ? files_.size() : 0, kFilesPerShelf, [&](size_t begin, size_t end) {
        for (size_t index = begin; index < end; ++index) addCandidates(sort, index, shelves[begin / kFilesPerShelf]);
    });
    return shelves;
}

bool Suggester::isTired() const { return hints_.size() == kMostSuggestions; }

const std::string& Suggester::hintFor(Name missing) {
    if (const auto known = hints_.find(missing); known != hints_.end()) return known->second;
    if (isTired()) return none_;
    const bool isFile = namesFile(missing.kind);
    const std::string_view compared = isFile ? stemOf(missing.name) : missing.name;
    const LetterCounts letters = lettersOf(compared);
    std::vector<std::pair<int, const Candidate*>> near;
    for (const std::vector<Candidate>& shelf : candidatesOf(isFile ? sortOfFile(missing.name) : missing.kind)) {
        for (const Candidate& candidate : shelf) {
            int changes = 0;
            for (size_t i = 0; i < letters.size(); ++i) changes += std::abs(letters[i] - candidate.letters[i]);
            if (changes <= kMostLetterChanges) near.emplace_back(changes, &candidate);
        }
    }
    std::ranges::stable_sort(near, {}, [](const auto& each) { return each.first; });
    std::vector<std::string_view> names(std::min(near.size(), kMostNearNames));
    for (size_t i = 0; i < names.size(); ++i) names[i] = near[i].second->compared;

    std::string& hint = hints_[missing];
    if (const auto match = closestMatch(compared, names)) {
        hint = fmt::format("did you mean '{}'?", near[std::ranges::find(names, *match) - names.begin()].second->shown);
    }
    return hint;
}

}  // namespace ogrecook::check
