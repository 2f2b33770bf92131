#pragma once

// Small edits of a script's text, and applying many of them at once.

#include "formats/script/grammar.h"
#include "formats/script/object.h"

namespace ogrecook::check {

using Fix = std::vector<script::Edit>;

// Removes words with their whole line, or only them where something else stands on it.
script::Edit removal(const script::Source& source, std::string_view words);
// One step of the file's indentation.
std::string_view indentStepOf(const script::Statement& block);

// The line that takes the place of an outdated one; nothing if it cannot be written without looking into variables.
std::optional<std::string> successorLine(const script::Property& property, std::string_view successor);
// Adds the hint and the fix for an outdated line, if the grammar knows its successor.
void offerSuccessor(script::Finding& finding, const script::Property& property, const script::Lifetime& lifetime);

// An edit by position, which outlives the copy of the text that it was made on.
struct Replacement {
    size_t offset = 0;
    size_t length = 0;
    std::string text;
};
using Mend = std::vector<Replacement>;

Mend toMend(const script::Finding& finding);

struct Mended {
    std::string text;
    size_t applied = 0;
};
// A mend that touches what an earlier one changes is left for another round.
Mended applyMends(std::string_view text, const std::vector<Mend>& mends);

}  // namespace ogrecook::check
