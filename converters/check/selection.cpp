#include "converters/check/selection.h"

#include <algorithm>

#include "formats/base/text.h"

namespace ogrecook::check {
namespace {

constexpr std::string_view kMarker = "ogrecook:";

// 2 where the entries hold the code, 1 where only its group.
template <class Entries>
int specificity(const Entries& entries, std::string_view code) {
    if (std::ranges::find(entries, code) != entries.end()) return 2;
    return std::ranges::find(entries, code.substr(0, code.find('/'))) != entries.end() ? 1 : 0;
}

}  // namespace

bool Selection::admits(std::string_view code) const {
    const int ignored = specificity(ignore, code);
    return select.empty() ? ignored == 0 : specificity(select, code) > ignored;
}

std::vector<Suppressions::Comment> Suppressions::commentsOf(const script::Source& source) {
    std::vector<Comment> comments;
    const std::string_view text = source.text();
    // Colons are rare in scripts, and the marker's first letter is not.
    for (size_t colon = text.find(':'); colon != std::string_view::npos; colon = text.find(':', colon + 1)) {
        if (!text.substr(0, colon + 1).ends_with(kMarker)) continue;
        const size_t at = colon + 1 - kMarker.size();
        const std::string_view line = source.lineAt(&text[at]);
        const std::string_view before = trim({line.data(), &text[at]});
        if (!before.ends_with("//")) continue;
        std::vector<std::string_view> words;
        for (const std::string_view part : split({&text[at] + kMarker.size(), script::endOf(line).data()}, ',')) {
            for (const std::string_view word : splitWords(part)) words.push_back(word);
        }
        if (words.empty() || (words[0] != "ignore" && words[0] != "ignore-file")) continue;
        const uint32_t target = source.placeOf(&text[at]).line + (before == "//" ? 1 : 0);
        comments.push_back({words[0] == "ignore" ? target : 0, {words.begin() + 1, words.end()}});
    }
    std::ranges::stable_sort(comments, {}, &Comment::line);
    return comments;
}

bool Suppressions::hides(const script::Finding& finding) {
    const auto [entry, isNew] = comments_.try_emplace(finding.at.source);
    std::vector<Comment>& comments = entry->second;
    if (isNew) comments = commentsOf(*finding.at.source);
    const auto hidesAt = [&](uint32_t line) {
        auto comment = std::ranges::lower_bound(comments, line, {}, &Comment::line);
        for (; comment != comments.end() && comment->line == line; ++comment) {
            if (comment->codes.empty() || specificity(comment->codes, finding.code) > 0) return true;
        }
        return false;
    };
    return !comments.empty() && (hidesAt(0) || hidesAt(finding.at.place().line));
}

}  // namespace ogrecook::check
