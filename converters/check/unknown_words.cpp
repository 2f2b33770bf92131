#include "converters/check/unknown_words.h"

#include <algorithm>

#include "converters/check/wording.h"
#include "formats/base/text.h"

namespace ogrecook::check {
namespace {

using script::BlockRule;

constexpr std::string_view kPluginHint = "if a plugin adds it, declare it in a file for --grammar";
constexpr size_t kMostHomes = 3;

bool isWithin(const BlockRule& rule, const BlockRule& outer, size_t levels = 4) {
    return &rule == &outer || (levels > 0 && std::ranges::any_of(outer.openings, [&](const script::Opening& opening) {
                                   return opening.block != &outer && isWithin(rule, *opening.block, levels - 1);
                               }));
}

// The blocks that `has` the word. Those in the same kind of object hide the others.
template <class Has>
std::string homesOf(const Context& context, Has has) {
    std::vector<std::string> near;
    std::vector<std::string> far;
    for (const BlockRule* rule : context.grammar.blocks()) {
        if (rule->implied != (context.top.style == script::HeaderStyle::Early)) continue;
        auto& homes = context.top.rule && isWithin(*rule, *context.top.rule) ? near : far;
        if (has(*rule)) {
            homes.push_back(rule == &context.grammar.root() ? "no other block" : withArticle(blockName(*rule)));
            continue;
        }
        for (const BlockRule* variant : rule->variants) {
            if (variant->lifetime.worksIn(context.version) && !variant->extension && has(*variant)) {
                homes.push_back(withArticle(blockName(*variant)));
            }
        }
    }
    std::vector<std::string>& homes = near.empty() ? far : near;
    homes.resize(std::min(homes.size(), kMostHomes));
    return listOf(homes);
}

// A plugin's renderer brings properties of its own.
bool hasUnknownRenderer(const script::Object& object) {
    const script::Property* renderer = object.keyword == "particle_system" ? object.find("renderer") : nullptr;
    if (!renderer) return false;
    return std::ranges::none_of(object.rule->findKeyword("renderer")->forms, [&](const script::Form* form) {
        return form->pattern.slots.empty() || form->pattern.slots.front().takes(renderer->word(), false);
    });
}

}  // namespace

std::string suggestionFor(std::string_view word, std::span<const std::string_view> candidates) {
    const auto has = [word](std::string_view part) { return word.find(part) != std::string_view::npos; };
    if (has("\xC2\xA0") || word.starts_with('\xA0')) {
        return "it holds a no-break space, which the engine takes for a letter";
    }
    if (has("\xE2\x80\x9C") || has("\xE2\x80\x9D")) return "it holds curly quotation marks, where the engine needs \"";
    if (has("\xE2\x88\x92") || has("\xE2\x80\x93")) return "it holds a typographic dash, where the engine needs -";
    return didYouMean(word, candidates);
}

void reportLetterCase(const Context& context, Severity severity, const script::Statement& origin,
                      const script::Word& word, std::string_view meant) {
    Finding& finding = context.add(severity, "script/letter-case", origin.spanOf(word),
                                   fmt::format("the engine knows '{}' only as '{}'", word.text, meant),
                                   fmt::format("did you mean '{}'?", meant));
    if (origin.holds(word)) finding.fix = {{word.text, std::string(meant)}};
}

void reportUnquotedName(const Context& context, Span name, GuardedFixes& guarded) {
    const std::string_view first = name.text.substr(0, name.text.find_first_of(" \t"));
    const std::string_view rest = name.text.substr(first.size());
    // "material Dwarf Shared/Skin" has more likely lost a colon than its quotes.
    const bool mayBeParent = rest.find('/') != std::string_view::npos;
    Finding& finding = context.add(
        Severity::Warning, "syntax/unquoted-name", name, fmt::format("the engine reads only '{}' of this name", first),
        mayBeParent ? "put the name in quotes, or a colon before a parent" : "put the name in quotes");
    if (rest.empty() || mayBeParent || rest.find_first_of("\"$") != std::string_view::npos) return;
    finding.fix = {{name.text, fmt::format("\"{}\"", name.text)}};
    guarded.emplace_back(first, context.report.findings.size() - 1);
}

const script::KeywordRule* explainUnknownLine(const Context& context, const script::Object& object,
                                              const script::Property& property) {
    const BlockRule& block = *object.typedRule();
    const std::string_view keyword = property.keyword;
    const Span at = property.origin->start();
    if (const script::KeywordRule* folded = block.findKeyword(toLower(keyword))) {
        if (!context.readByLine) {
            reportLetterCase(context, Severity::Error, *property.origin, property.origin->words[0], folded->keyword);
        }
        return folded;
    }
    // With the type unknown, so is what its lines may be.
    if (block.typed || hasUnknownRenderer(object)) return nullptr;
    if (object.rule->findOpening(keyword)) {
        context.add(Severity::Error, "syntax/missing-brace", at, fmt::format("'{}' is not followed by '{{'", keyword),
                    "it needs braces even when they are empty");
        return nullptr;
    }
    const std::string place = withArticle(blockName(block));
    const std::string homes =
        homesOf(context, [&](const BlockRule& rule) { return rule.findKeyword(keyword) != nullptr; });
    std::vector<std::string_view> candidates = block.keywords();
    for (const std::string_view each : object.rule->blockKeywords()) candidates.push_back(each);
    const std::string suggestion = suggestionFor(keyword, candidates);
    if (homes.empty()) {
        context.add(Severity::Error, "script/unknown-keyword", at, fmt::format("{} has no '{}'", place, keyword),
                    suggestion);
    } else {
        context.add(Severity::Error, "script/wrong-block", at,
                    fmt::format("'{}' belongs in {}, not in {}", keyword, homes, place), suggestion);
    }
    return nullptr;
}

void explainUnknownBlock(const Context& context, const script::Object& block, const BlockRule& parent) {
    if (block.origin->words.empty()) {
        context.add(Severity::Error, "script/unknown-block", block.origin->start(), "this block has no header");
        return;
    }
    const script::Word& word = block.writtenKeyword();
    const Span at = block.origin->spanOf(word);
    const std::string place =
        &parent == &context.grammar.root() ? "at the top of a script" : "in " + withArticle(blockName(parent));
    const std::string homes =
        homesOf(context, [&](const BlockRule& rule) { return rule.findOpening(word.text) != nullptr; });
    if (!homes.empty()) {
        context.add(Severity::Error, "script/wrong-block", at,
                    fmt::format("'{}' belongs in {}, not {}", word.text, homes, place));
    } else if (parent.findKeyword(word.text)) {
        context.add(Severity::Error, "script/unknown-block", at,
                    fmt::format("'{}' is a property, and takes no braces", word.text),
                    parent.id == "pass" ? "if they hold a texture, put 'texture_unit' before them" : "");
    } else {
        const std::string suggestion = suggestionFor(word.text, parent.blockKeywords());
        context.add(Severity::Error, "script/unknown-block", at,
                    fmt::format("there is no '{}' block {}", word.text, place),
                    suggestion.empty() ? std::string(kPluginHint) : suggestion);
    }
}

void explainUnknownType(const Context& context, const script::Object& block) {
    const std::string kind = blockName(*block.rule);
    std::vector<std::string_view> types;
    for (const BlockRule* variant : block.rule->variants) {
        if (variant->lifetime.worksIn(context.version) && !variant->extension) types.push_back(variant->id);
    }
    if (block.values.empty()) {
        context.add(Severity::Error, "script/unknown-type", block.origin->start(),
                    fmt::format("this {} has no type", kind), "the types are " + join(types, ", "));
        return;
    }
    const std::string suggestion = suggestionFor(block.type(), types);
    context.add(Severity::Error, "script/unknown-type", block.origin->spanOf(block.values.front()),
                fmt::format("there is no {} of type '{}'", kind, block.type()),
                suggestion.empty() ? std::string(kPluginHint) : suggestion);
}

}  // namespace ogrecook::check
