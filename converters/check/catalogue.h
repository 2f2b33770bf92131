#pragma once

// What each finding means. Other modules' codes pass through `check` whether or not they are listed here.

#include <span>
#include <string_view>
#include <vector>

namespace ogrecook::check {

struct CodeEntry {
    std::string_view code;
    std::string_view severity;  // "error", "warning", or both where it depends on what the engine does
    std::string_view summary;
    // For scripts, the text of a file with this finding and the same text mended; a test holds them to that.
    // For other files, a description of each.
    std::string_view example;
    std::string_view mend;
    std::string_view extension;  // of the example's file; empty for a description
    std::string_view engine;     // that the example is checked for; empty for the default
    bool fixable = false;        // by --fix, wherever that is safe
};

std::span<const CodeEntry> scriptCodes();
std::span<const CodeEntry> assetCodes();

// All of them, by code.
std::vector<const CodeEntry*> catalogue();
const CodeEntry* findCode(std::string_view code);

}  // namespace ogrecook::check
