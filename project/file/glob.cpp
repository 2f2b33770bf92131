#include "project/file/glob.h"

#include "formats/base/diagnostic.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"

namespace ogrecook::project {
namespace {

constexpr std::string_view kGlobCharacters = "*?{";

std::vector<std::string> expandBraces(std::string_view pattern) {
    std::vector<std::string> expanded{""};
    for (std::string_view rest = pattern; !rest.empty();) {
        const bool isChoice = rest.front() == '{';
        const size_t end = rest.find(isChoice ? '}' : '{');
        if (isChoice && end == std::string_view::npos) failUsage(fmt::format("'{}' lacks a closing brace", pattern));
        const auto words = isChoice ? split(rest.substr(1, end - 1), ',') : std::vector{rest.substr(0, end)};
        if (expanded.size() * words.size() > kMaxGlobAlternatives) {
            failUsage(fmt::format("'{}' has more than {} alternatives", pattern, kMaxGlobAlternatives));
        }
        std::vector<std::string> longer;
        for (const std::string& start : expanded) {
            for (const std::string_view word : words) longer.push_back(start + std::string(word));
        }
        expanded = std::move(longer);
        rest.remove_prefix(isChoice ? end + 1 : words.front().size());
    }
    return expanded;
}

// Matches a sequence against a pattern in which a wildcard stands for any run. Going back to the latest wildcard
// alone is enough, which keeps the time quadratic at worst.
template <class Pattern, class Items, class IsWildcard, class Fits>
bool matchesSequence(const Pattern& pattern, const Items& items, IsWildcard isWildcard, Fits fits) {
    size_t inPattern = 0;
    size_t afterWildcard = 0;
    size_t runEnd = 0;
    for (size_t item = 0; item < items.size();) {
        if (inPattern < pattern.size() && isWildcard(pattern[inPattern])) {
            afterWildcard = ++inPattern;
            runEnd = item;
        } else if (inPattern < pattern.size() && fits(pattern[inPattern], items[item])) {
            ++inPattern;
            ++item;
        } else if (afterWildcard > 0) {
            inPattern = afterWildcard;
            item = ++runEnd;
        } else {
            return false;
        }
    }
    while (inPattern < pattern.size() && isWildcard(pattern[inPattern])) ++inPattern;
    return inPattern == pattern.size();
}

bool matchesName(std::string_view pattern, std::string_view name) {
    return matchesSequence(
        pattern, name, [](char c) { return c == '*'; },
        [](char wanted, char c) { return wanted == '?' || toLower(wanted) == toLower(c); });
}

}  // namespace

Glob::Glob(std::string pattern) : pattern_(std::move(pattern)) {
    for (const std::string& alternative : expandBraces(pattern_)) {
        const std::vector<std::string_view> parts = split(alternative, '/');
        alternatives_.emplace_back(parts.begin(), parts.end());
    }
}

bool Glob::isLiteral() const { return pattern_.find_first_of(kGlobCharacters) == std::string::npos; }

std::string_view Glob::base() const {
    return folderOf(std::string_view(pattern_).substr(0, pattern_.find_first_of(kGlobCharacters)));
}

bool Glob::matches(std::string_view path) const {
    const std::vector<std::string_view> names = split(path, '/');
    const auto isAnyFolders = [](std::string_view part) { return part == "**"; };
    for (const std::vector<std::string>& parts : alternatives_) {
        if (matchesSequence(parts, names, isAnyFolders, matchesName)) return true;
    }
    return false;
}

}  // namespace ogrecook::project
