#pragma once

// Says what is wrong with a word that the grammar does not have in its place.

#include "converters/check/script_report.h"

namespace ogrecook::check {

// Returns the keyword's rule if only its letter case is off.
const script::KeywordRule* explainUnknownLine(const Context& context, const script::Object& object,
                                              const script::Property& property);
void explainUnknownBlock(const Context& context, const script::Object& block, const script::BlockRule& parent);
void explainUnknownType(const Context& context, const script::Object& block);

void reportLetterCase(const Context& context, Severity severity, const script::Statement& origin,
                      const script::Word& word, std::string_view meant);
void reportUnquotedName(const Context& context, Span name, GuardedFixes& guarded);

// A did-you-mean, or what is odd about the word's characters; may be empty.
std::string suggestionFor(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace ogrecook::check
