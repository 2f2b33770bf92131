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
    for (size_t at = text.find(kMarker); at != std::string_view::npos; at = text.find(kMarker, at + 1)) {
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
    if (isNew) entry->second = commentsOf(*finding.at.source);
    const auto hidesAt = [&](uint32_t line) {
        auto comment = std::ranges::lower_bound(entry->second, line, {}, &Comment::line);
        for (; comment != entry->second.end() && comment->line == line; ++comment) {
            if (comment->codes.empty() || specificity(comment->codes, finding.code) > 0) return true;
        }
        return false;
    };
    return !entry->second.empty() && (hidesAt(0) || hidesAt(finding.at.place().line));
}

}  // namespace ogrecook::check
