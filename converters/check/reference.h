#pragma once

// The manual's tables, made from the catalogue and the grammar.

#include "converters/check/catalogue.h"
#include "formats/script/grammar.h"

namespace ogrecook::check {

// What `check --explain` prints.
std::string explanationOf(const CodeEntry& entry);

// The Markdown of docs/findings.md and docs/keywords.md.
std::string findingsReference();
std::string keywordReference(const script::Grammar& grammar);

}  // namespace ogrecook::check
