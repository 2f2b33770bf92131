#include "converters/check/wording.h"

#include <algorithm>

#include "formats/base/text.h"

namespace ogrecook::check {
namespace {

using script::Slot;

constexpr size_t kLongestSpeltType = 60;
constexpr size_t kMostListedChoices = 12;

std::string describeValue(const Slot& slot) {
    switch (slot.kind) {
        case Slot::Kind::Real: return "a number";
        case Slot::Kind::Unsigned: return "a whole number";
        case Slot::Kind::Reference: return fmt::format("the name of {}", withArticle(slot.text));
        case Slot::Kind::ConstantType: return "a type such as float4";
        case Slot::Kind::ArraySize: return "a size such as [4]";
        case Slot::Kind::CodeRange: return "a range such as 32-126";
        case Slot::Kind::Character: return "one character, or its number as in u233";
        default: return "a name";
    }
}

std::string readableValue(std::string_view inside, const script::Grammar& grammar) {
    const auto type = grammar.types().find(inside);
    if (type != grammar.types().end() && type->second.size() == 1) {
        std::string spelt = readablePattern(type->second.front()->pattern, grammar);
        if (spelt.size() <= kLongestSpeltType) return spelt;
    }
    if (inside.starts_with('@')) inside.remove_prefix(1);
    const size_t range = std::min(inside.find('('), inside.size());
    const std::string_view label = inside.substr(0, std::min(inside.find(':'), range));
    if (range == inside.size()) return fmt::format("<{}>", label);
    return fmt::format("<{} {}>", label, inside.substr(range + 1, inside.size() - range - 2));
}

}  // namespace

std::string withArticle(std::string_view noun) {
    return fmt::format("{} {}", noun.find_first_of("aeiouAEIOU") == 0 ? "an" : "a", noun);
}

std::string listOf(const std::vector<std::string>& items) {
    if (items.size() < 2) return join(items, "");
    return fmt::format("{} or {}", join(std::span(items).first(items.size() - 1), ", "), items.back());
}

std::string blockName(const script::BlockRule& rule) {
    if (!rule.uses.empty() && rule.uses.front()->typed) return fmt::format("{} {}", rule.id, blockName(*rule.uses[0]));
    if (rule.id == "pass_shading") return "pass's rtshader_system";
    if (rule.id == "layer_shading") return "texture unit's rtshader_system";
    if (rule.id == "early_material") return "material of OGRE 0.9";
    if (rule.id == "early_layer") return "texture layer of OGRE 0.9";
    std::string name(rule.id);
    if (name.starts_with("compositor_")) std::ranges::replace(name, '_', ' ');
    return name;
}

std::string readablePattern(std::string_view pattern, const script::Grammar& grammar) {
    std::string text;
    for (size_t open = pattern.find('<'); open != std::string_view::npos; open = pattern.find('<')) {
        const size_t close = pattern.find('>', open);
        text.append(pattern.substr(0, open)).append(readableValue(pattern.substr(open + 1, close - open - 1), grammar));
        pattern.remove_prefix(close + 1);
    }
    return text.append(pattern);
}

std::vector<std::string_view> choicesOf(std::span<const Slot* const> slots) {
    std::vector<std::string_view> choices;
    for (const Slot* slot : slots) {
        if (slot->kind != Slot::Kind::Choice) continue;
        for (const std::string_view choice : split(slot->text, '|')) {
            if (std::ranges::find(choices, choice) == choices.end()) choices.push_back(choice);
        }
    }
    return choices;
}

std::string describeSlots(std::span<const Slot* const> slots) {
    std::vector<std::string> items;
    for (const Slot* slot : slots) {
        if (slot->kind == Slot::Kind::Choice) continue;
        std::string item = describeValue(*slot);
        if (std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
    }
    const std::vector<std::string_view> choices = choicesOf(slots);
    const size_t listed = choices.size() > kMostListedChoices ? kMostListedChoices / 2 : choices.size();
    items.insert(items.end(), choices.begin(), choices.begin() + listed);
    if (listed < choices.size()) items.push_back(fmt::format("one of {} more", choices.size() - listed));
    return listOf(items);
}

}  // namespace ogrecook::check
