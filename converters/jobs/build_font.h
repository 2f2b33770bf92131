#pragma once

// The font builder: from a TrueType or OpenType file to an image font that OGRE loads without FreeType.

#include "formats/base/options.h"
#include "formats/font/code_points.h"

namespace ogrecook {

struct Job;
struct Input;
struct SaveOptions;

struct FontOptions {
    std::string name;  // by default, that of the output
    float points = 24;
    uint32_t dotsPerInch = 96;
    std::vector<CodeRange> ranges;  // by default, printable ASCII
    std::vector<std::string> textFiles;
};

void addFontOptions(OptionList& list, FontOptions& options);

// Writes the script, and the atlas beside it as a PNG of the same name.
void buildFont(Job& job, const Input& input, const std::string& path, const FontOptions& options,
               const SaveOptions& save);

}  // namespace ogrecook
