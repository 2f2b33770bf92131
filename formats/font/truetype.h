#pragma once

// TrueType and OpenType fonts, through FreeType. As in OGRE 1.12, a glyph is a cell as wide as its advance, and all
// cells of a font are equally high.

#include <map>

#include "formats/base/bytes.h"
#include "formats/base/math.h"
#include "formats/font/code_points.h"
#include "formats/image/image.h"

namespace ogrecook {

inline constexpr float kMaxGlyphPixels = 1024;  // of the em square
inline constexpr uint32_t kMaxAtlasSide = 16384;

// Left, top, right and bottom of each cell, as texture coordinates.
using GlyphBoxes = std::map<char32_t, Vec4>;

struct GlyphAtlas {
    Image image;  // square, since OGRE takes a glyph's proportions from its texture coordinates; white, with alpha
    GlyphBoxes boxes;
};

bool hasFontExtension(std::string_view path);

// Errors are of the group `font`.
class TrueTypeFont {
public:
    TrueTypeFont(Blob contents, std::string_view file, float points, uint32_t dotsPerInch);
    ~TrueTypeFont();

    bool has(char32_t codePoint) const;
    // Those that the font has, in ascending order.
    std::u32string codePointsIn(std::span<const CodeRange> ranges) const;

    // Draws `drawn`. The cells' height and baseline are such that `measured` would fit as well.
    GlyphAtlas draw(std::u32string_view drawn, std::u32string_view measured = {});

private:
    class Face;
    std::unique_ptr<Face> face_;
};

}  // namespace ogrecook
