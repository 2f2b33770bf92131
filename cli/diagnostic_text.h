#pragma once

// Diagnostics as people and programs read them.

#include "formats/base/diagnostic.h"
#include "formats/base/value.h"

namespace ogrecook {

// The message, the source line with a caret, related places and the hint.
void appendDiagnostic(std::string& text, const Diagnostic& diagnostic, bool colour);
std::string diagnosticText(const Diagnostic& diagnostic, bool colour);

// {"file", "line", "column", "severity", "code", "message"}, and "offset", "hint" and "related" where it has them.
Value diagnosticValue(const Diagnostic& diagnostic);

// Names come from users' files: a line break or an escape in one must not pass for our own output.
std::string onOneLine(std::string_view text);

}  // namespace ogrecook
