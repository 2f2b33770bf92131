#pragma once

#include "converters/overlay/cook_font.h"
#include "formats/pack/overlay.h"

namespace ogrecook {

// A caption, placed but not yet set in its font.
struct TextBlock {
    std::u32string text;
    std::string font;
    Referrer referrer;
    pack::ScreenLength left{0};  // what each line is aligned to
    pack::ScreenLength top{0};
    float alignment = 0;  // the share of a line that lies left of `left`
    pack::ScreenLength lineHeight{0};
    std::optional<pack::ScreenLength> spaceWidth;  // by default, that of the digit zero
    pack::Rgba8 topColour;
    pack::Rgba8 bottomColour;
};

// One quad for each glyph. Like OGRE, it neither wraps nor kerns.
std::vector<pack::OverlayQuad> layOutText(const TextBlock& block, const CookedFont& font);

}  // namespace ogrecook
