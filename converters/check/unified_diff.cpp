#include "converters/check/unified_diff.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "formats/base/text.h"

namespace ogrecook::check {
namespace {

constexpr size_t kContextLines = 3;
constexpr size_t kLookAhead = 64;

using TextLines = std::vector<std::string_view>;

struct DiffLine {
    char mark;  // ' ', '-' or '+'
    std::string_view text;
};

// With their line ends.
TextLines linesOf(std::string_view text) {
    TextLines lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
        text.remove_prefix(lines.back().size());
    }
    return lines;
}

// How many lines of each side to pass before they agree again. Fixes are local, so a short search will do; it keeps
// the time in proportion to the text, at the price of a diff that is not always the shortest.
// A brace or an empty line is too common to count from afar.
std::pair<size_t, size_t> distanceToAgreement(std::span<const std::string_view> before,
                                              std::span<const std::string_view> after) {
    for (size_t distance = 1; distance < kLookAhead; ++distance) {
        for (size_t removed = 0; removed <= distance && removed < before.size(); ++removed) {
            const size_t added = distance - removed;
            if (added < after.size() && before[removed] == after[added] &&
                (distance <= 2 || trim(before[removed]).size() > 1)) {
                return {removed, added};
            }
        }
    }
    return {std::min<size_t>(before.size(), 1), std::min<size_t>(after.size(), 1)};
}

std::vector<DiffLine> align(std::span<const std::string_view> before, std::span<const std::string_view> after) {
    std::vector<DiffLine> lines;
    std::vector<DiffLine> additions;  // held back, so that a run of changes lists its removals first
    while (!before.empty() || !after.empty()) {
        const bool agree = !before.empty() && !after.empty() && before[0] == after[0];
        const auto [removed, added] = agree ? std::pair<size_t, size_t>(1, 1) : distanceToAgreement(before, after);
        if (agree) {
            lines.insert(lines.end(), additions.begin(), additions.end());
            additions.clear();
        }
        for (const std::string_view line : before.first(removed)) lines.push_back({agree ? ' ' : '-', line});
        for (const std::string_view line : after.first(agree ? 0 : added)) additions.push_back({'+', line});
        before = before.subspan(removed);
        after = after.subspan(added);
    }
    lines.insert(lines.end(), additions.begin(), additions.end());
    return lines;
}

// One past the last line of the hunk whose first change is at `change`.
size_t hunkEnd(const std::vector<DiffLine>& lines, size_t change) {
    for (size_t i = change; i < lines.size() && i <= change + 2 * kContextLines + 1; ++i) {
        if (lines[i].mark != ' ') change = i;
    }
    return std::min(lines.size(), change + kContextLines + 1);
}

}  // namespace

std::string unifiedDiff(std::string_view path, std::string_view before, std::string_view after) {
    const std::vector<DiffLine> lines = align(linesOf(before), linesOf(after));
    // A tab ends a name that holds spaces.
    std::string diff =
        fmt::format("--- {0}{1}\n+++ {0}{1}\n", path, path.find(' ') == std::string_view::npos ? "" : "\t");
    size_t oldLine = 1;
    size_t newLine = 1;
    for (size_t done = 0, i = 0; i < lines.size(); ++i) {
        if (i < done || lines[i].mark == ' ') continue;
        const size_t start = i - std::min(i, kContextLines);
        oldLine += start - done;
        newLine += start - done;
        done = hunkEnd(lines, i);
        const auto hunk = std::span(lines).subspan(start, done - start);
        const size_t oldCount = hunk.size() - std::ranges::count(hunk, '+', &DiffLine::mark);
        const size_t newCount = hunk.size() - std::ranges::count(hunk, '-', &DiffLine::mark);
        diff += fmt::format("@@ -{},{} +{},{} @@\n", oldLine, oldCount, newLine, newCount);
        for (const auto& [mark, text] : hunk) {
            diff += fmt::format("{}{}{}", mark, text, text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
        }
        oldLine += oldCount;
        newLine += newCount;
    }
    return diff;
}

}  // namespace ogrecook::check
