#pragma once

// The findings that a project has accepted for now, so that it fails only on new ones.
//
// A JSON file: {"format": 1, "findings": [{"file", "code", "text", "count"}, ...]}. `file` is relative to the
// baseline, and `text` is the words of the source line. Neither line numbers nor messages are stored, so an entry
// outlives edits elsewhere in its file and later releases.

#include "formats/base/diagnostic.h"

namespace ogrecook::check {

std::string writeBaseline(const std::vector<Diagnostic>& findings, std::string_view baselinePath);

// Drops the findings that the baseline holds, and returns how many. Throws `baseline/invalid`.
size_t applyBaseline(std::vector<Diagnostic>& findings, std::string_view baseline, std::string_view baselinePath);

}  // namespace ogrecook::check
