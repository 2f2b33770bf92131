#pragma once

// The grammar in words, for messages and for the manual.

#include "formats/script/grammar.h"

namespace ogrecook::check {

// "a pass", "an emitter".
std::string withArticle(std::string_view noun);
// "a, b or c".
std::string listOf(const std::vector<std::string>& items);

// What a block is called in a sentence: "pass", "compositor pass", "Box emitter".
std::string blockName(const script::BlockRule& rule);
// A pattern with short types spelt out and the machine's notation removed: "<red> <green> <blue> [<alpha>]".
std::string readablePattern(std::string_view pattern, const script::Grammar& grammar);
// "a number", or "on, off or force"; long lists of words are cut short.
std::string describeSlots(std::span<const script::Slot* const> slots);
std::vector<std::string_view> choicesOf(std::span<const script::Slot* const> slots);

}  // namespace ogrecook::check
