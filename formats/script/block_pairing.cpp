#include "formats/script/block_pairing.h"

#include <map>

#include "formats/base/text.h"

namespace ogrecook::script {
namespace {

// The first of a parent's blocks with each keyword and name.
using Namesakes = std::map<std::pair<std::string_view, std::string_view>, size_t>;

// The parent's unnamed block whose position is this block's name.
size_t findNumbered(const Object& parent, const Object& block) {
    const auto number = parseNumber<uint32_t>(block.name);
    uint32_t position = 0;
    for (size_t i = 0; number && i < parent.children.size(); ++i) {
        const Object& inherited = parent.children[i];
        if (inherited.keyword == block.keyword && position++ == *number) return inherited.name.empty() ? i : kUnpaired;
    }
    return kUnpaired;
}

// `namesakes` is filled at the first call.
size_t findNamesake(const Object& parent, Namesakes& namesakes, const Object& block, bool readByLine,
                    Findings& findings) {
    if (namesakes.empty()) {
        for (size_t i = 0; i < parent.children.size(); ++i) {
            namesakes.try_emplace({parent.children[i].keyword, parent.children[i].name}, i);
        }
    }
    if (const auto found = namesakes.find({block.keyword, block.name}); found != namesakes.end()) return found->second;
    const size_t numbered = findNumbered(parent, block);
    // The line parser named unnamed blocks by their position. The compiler does not, though its manual says so.
    if (numbered == kUnpaired || readByLine) return numbered;
    findings.push_back(
        {Severity::Warning, "inherit/unnamed-override", block.nameSpan(),
         fmt::format("the parent has no {0} named '{1}', so this adds a {0} and overrides none", block.keyword,
                     block.name),
         fmt::format("name the parent's {0}, or leave this {0} and those before it unnamed", block.keyword)});
    pointToParent(findings.back(), parent.children[numbered]);
    return kUnpaired;
}

}  // namespace

std::vector<size_t> pairBlocks(const Object& parent, const Object& child, bool readByLine, Findings& findings) {
    std::vector<size_t> heirs(parent.children.size(), kUnpaired);
    std::vector<size_t> searchFrom(child.children.size());
    size_t furthest = 0;
    Namesakes namesakes;
    for (size_t i = 0; i < child.children.size(); ++i) {
        searchFrom[i] = furthest;
        const Object& block = child.children[i];
        const size_t match =
            block.name.empty() ? kUnpaired : findNamesake(parent, namesakes, block, readByLine, findings);
        if (match == kUnpaired) continue;
        if (heirs[match] != kUnpaired) {
            findings.push_back({Severity::Error, "inherit/duplicate-override", block.nameSpan(),
                                fmt::format("{} '{}' is overridden twice", block.keyword, block.name)});
            continue;
        }
        heirs[match] = i;
        furthest = std::max(furthest, match);
    }
    std::map<std::string_view, size_t> cursors;  // by keyword
    for (size_t i = 0; i < child.children.size(); ++i) {
        const Object& block = child.children[i];
        if (!block.name.empty()) continue;
        size_t& cursor = cursors[block.keyword];
        for (cursor = std::max(cursor, searchFrom[i]); cursor < heirs.size(); ++cursor) {
            const Object& inherited = parent.children[cursor];
            if (heirs[cursor] == kUnpaired && inherited.name.empty() && inherited.keyword == block.keyword) {
                heirs[cursor] = i;
                break;
            }
        }
    }
    return heirs;
}

void pointToParent(Finding& finding, const Object& parent) {
    finding.related = parent.nameSpan();
    finding.relatedMessage = fmt::format("the parent {} is here", parent.keyword);
}

}  // namespace ogrecook::script
