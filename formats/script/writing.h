// Writes the text of scripts, indented by four spaces.
#pragma once

#include <string>
#include <string_view>

namespace ogrecook::script {

// Whether the engine would take the name for something else than one word.
bool needsQuotes(std::string_view name);

// A name as one word. Line ends, and quotation marks within quotes, are replaced.
std::string writeWord(std::string_view name);

// To four places: old engines read no exponents, and none reads "nan".
std::string writeNumber(float value);

// The header on a line of its own, then the lines of `body` in braces, one step further in.
std::string writeBlock(std::string_view header, std::string_view body);

}  // namespace ogrecook::script
