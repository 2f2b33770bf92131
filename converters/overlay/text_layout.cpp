#include "converters/overlay/text_layout.h"

namespace ogrecook {

std::vector<pack::OverlayQuad> layOutText(const TextBlock& block, const CookedFont& font) {
    const pack::ScreenLength space = block.spaceWidth.value_or(block.lineHeight * font.aspectOf(U'0'));
    std::vector<pack::OverlayQuad> quads;
    pack::ScreenLength top = block.top;
    for (std::u32string_view rest = block.text; !rest.empty(); top += block.lineHeight) {
        const std::u32string_view line = rest.substr(0, rest.find_first_of(U"\r\n\u0085"));
        rest.remove_prefix(line.size());
        rest.remove_prefix(rest.starts_with(U"\r\n") ? 2 : std::min<size_t>(rest.size(), 1));

        const auto advanceOf = [&](char32_t codePoint) {
            return isBlank(codePoint) ? space : block.lineHeight * font.aspectOf(codePoint);
        };
        pack::ScreenLength pen = block.left;
        for (const char32_t codePoint : line) pen -= advanceOf(codePoint) * block.alignment;
        for (const char32_t codePoint : line) {
            const pack::ScreenLength next = pen + advanceOf(codePoint);
            if (const auto box = font.boxes.find(codePoint); box != font.boxes.end() && !isBlank(codePoint))
                quads.push_back(
                    {pen, top, next, top + block.lineHeight, box->second, block.topColour, block.bottomColour});
            pen = next;
        }
    }
    return quads;
}

}  // namespace ogrecook
