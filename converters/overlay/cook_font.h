#pragma once

#include "converters/cook/pack_builder.h"
#include "formats/font/truetype.h"

namespace ogrecook {

struct CookedFont {
    pack::Index material = 0;
    GlyphBoxes boxes;

    // Width over height; 0 for a glyph that the font lacks.
    float aspectOf(char32_t codePoint) const;
};

// Cooks a font of the scripts, of either kind. A TrueType atlas holds only the digit zero, which gives the width of
// a space, and the glyphs of `text`. A font that is missing is reported, and gives chequered boxes.
CookedFont cookFont(PackBuilder& builder, std::string_view name, std::u32string_view text, const Referrer& referrer);

// Spaces and line ends, which have no glyphs.
bool isBlank(char32_t codePoint);

}  // namespace ogrecook
