#include "formats/font/truetype.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <glm/ext/vector_uint2.hpp>

#include "formats/base/diagnostic.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

// FreeType's lengths are in 64ths of a pixel.
constexpr int kSubpixelBits = 6;
constexpr uint32_t kCellGap = 1;

struct FreeType {
    os::SharedLibrary library{{"libfreetype.so.6", "libfreetype.6.dylib", "freetype.dll"}, "libfreetype6"};
    decltype(&FT_Init_FreeType) start = library.function<decltype(FT_Init_FreeType)>("FT_Init_FreeType");
    decltype(&FT_Done_FreeType) stop = library.function<decltype(FT_Done_FreeType)>("FT_Done_FreeType");
    decltype(&FT_New_Memory_Face) open = library.function<decltype(FT_New_Memory_Face)>("FT_New_Memory_Face");
    decltype(&FT_Set_Char_Size) setSize = library.function<decltype(FT_Set_Char_Size)>("FT_Set_Char_Size");
    decltype(&FT_Get_Char_Index) indexOf = library.function<decltype(FT_Get_Char_Index)>("FT_Get_Char_Index");
    decltype(&FT_Get_Next_Char) nextChar = library.function<decltype(FT_Get_Next_Char)>("FT_Get_Next_Char");
    decltype(&FT_Load_Char) load = library.function<decltype(FT_Load_Char)>("FT_Load_Char");
};

const FreeType& freeType() {
    static const FreeType functions;
    return functions;
}

struct CellMetrics {
    int64_t baseline = 0;  // from the top
    int64_t height = 1;
};

// The top left corner of each cell, in rows, or nothing if they do not fit a square of that side.
std::optional<std::vector<glm::uvec2>> placeCells(std::span<const uint32_t> widths, int64_t height, uint32_t side) {
    std::vector<glm::uvec2> corners;
    glm::uvec2 next(kCellGap);
    for (const uint32_t width : widths) {
        if (int64_t{next.x} + width + kCellGap > side) next = {kCellGap, next.y + height + kCellGap};
        if (int64_t{next.x} + width + kCellGap > side || next.y + height + kCellGap > side) return {};
        corners.push_back(next);
        next.x += width + kCellGap;
    }
    return corners;
}

// What overhangs the cell is cut off.
void copyIntoCell(const FT_GlyphSlotRec& glyph, const CellMetrics& cell, glm::uvec2 corner, uint32_t width,
                  Image& image) {
    const FT_Bitmap& bitmap = glyph.bitmap;
    if (bitmap.pixel_mode != FT_PIXEL_MODE_GRAY) return;
    const int64_t left = glyph.metrics.horiBearingX >> kSubpixelBits;
    const int64_t top = cell.baseline - (glyph.metrics.horiBearingY >> kSubpixelBits);
    for (int64_t y = std::max<int64_t>(top, 0); y < std::min(top + bitmap.rows, cell.height); ++y) {
        for (int64_t x = std::max<int64_t>(left, 0); x < std::min<int64_t>(left + bitmap.width, width); ++x) {
            uint8_t* pixel = image.at(corner.x + x, corner.y + y);
            std::fill_n(pixel, 3, 255);
            pixel[3] = bitmap.buffer[(y - top) * bitmap.pitch + (x - left)];
        }
    }
}

}  // namespace

class TrueTypeFont::Face {
public:
    Face(Blob contents, std::string_view file) : contents_(std::move(contents)), file_(file) {
        FT_Library library = nullptr;
        if (freeType().start(&library) != 0) failEnvironment("font/no-library", {file_}, "FreeType could not start");
        library_ = {library, freeType().stop};
        if (freeType().open(library, contents_.data(), static_cast<FT_Long>(contents_.size()), 0, &face_) != 0)
            refuse("font/damaged", "the file is not a font, or is damaged");
    }

    FT_Face get() const { return face_; }
    [[noreturn]] void refuse(std::string_view code, std::string message, std::string hint = {}) const {
        fail(code, {file_}, std::move(message), std::move(hint));
    }

    // Without FT_LOAD_RENDER the bitmap has its size, but no pixels.
    const FT_GlyphSlotRec& load(char32_t codePoint, FT_Int32 flags) {
        if (freeType().load(face_, codePoint, flags | FT_LOAD_NO_BITMAP) != 0)
            refuse("font/damaged", fmt::format("the glyph of U+{:04X} cannot be read", uint32_t{codePoint}));
        return *face_->glyph;
    }

    // OGRE leaves room for each glyph's descent twice over; text has its size only if that is kept.
    CellMetrics measure(std::u32string_view codePoints) {
        CellMetrics cell;
        int64_t descent = 0;
        for (const char32_t codePoint : codePoints) {
            const FT_GlyphSlotRec& glyph = load(codePoint, FT_LOAD_DEFAULT);
            const int64_t ascent = glyph.metrics.horiBearingY >> kSubpixelBits;
            cell.baseline = std::max(cell.baseline, ascent);
            cell.height = std::max(cell.height, 2 * int64_t{glyph.bitmap.rows} - ascent);
            descent = std::max(descent, glyph.bitmap.rows - ascent);
        }
        cell.height = std::max(cell.height, cell.baseline + descent);
        return cell;
    }

private:
    Blob contents_;
    std::string file_;
    std::shared_ptr<FT_LibraryRec_> library_;  // owns the face
    FT_Face face_ = nullptr;
};

bool hasFontExtension(std::string_view path) {
    const std::string extension = extensionOf(path);
    return extension == ".ttf" || extension == ".otf" || extension == ".ttc";
}

TrueTypeFont::TrueTypeFont(Blob contents, std::string_view file, float points, uint32_t dotsPerInch)
    : face_(std::make_unique<Face>(std::move(contents), file)) {
    constexpr float kPointsPerInch = 72;
    const float pixels = points * static_cast<float>(dotsPerInch) / kPointsPerInch;
    if (!(pixels >= 1 && pixels <= kMaxGlyphPixels))
        face_->refuse("font/bad-size",
                      fmt::format("{} points at {} dots an inch make glyphs of {} pixels; they may have 1 to {}",
                                  points, dotsPerInch, pixels, kMaxGlyphPixels));
    const auto size = static_cast<FT_F26Dot6>(points * (1 << kSubpixelBits));
    if (freeType().setSize(face_->get(), size, 0, dotsPerInch, dotsPerInch) != 0)
        face_->refuse("font/bad-size", "the font cannot be drawn at that size");
}

TrueTypeFont::~TrueTypeFont() = default;

bool TrueTypeFont::has(char32_t codePoint) const { return freeType().indexOf(face_->get(), codePoint) != 0; }

std::u32string TrueTypeFont::codePointsIn(std::span<const CodeRange> ranges) const {
    std::u32string found;
    FT_UInt index = 0;
    for (FT_ULong codePoint = freeType().nextChar(face_->get(), 0, &index); index != 0 && codePoint <= kLastCodePoint;
         codePoint = freeType().nextChar(face_->get(), codePoint, &index)) {
        if (std::ranges::any_of(ranges, [&](const CodeRange& range) { return range.holds(codePoint); }))
            found.push_back(codePoint);
    }
    return found;
}

GlyphAtlas TrueTypeFont::draw(std::u32string_view drawn, std::u32string_view measured) {
    const CellMetrics cell = face_->measure(std::u32string(drawn).append(measured));
    std::vector<uint32_t> widths;
    for (const char32_t codePoint : drawn) {
        const FT_Pos advance = face_->load(codePoint, FT_LOAD_DEFAULT).advance.x >> kSubpixelBits;
        widths.push_back(std::clamp<FT_Pos>(advance, 0, kMaxAtlasSide));
    }
    uint32_t side = 16;
    std::optional<std::vector<glm::uvec2>> corners;
    while (!(corners = placeCells(widths, cell.height, side))) {
        side *= 2;
        if (side > kMaxAtlasSide)
            face_->refuse(
                "font/too-large",
                fmt::format("{} glyphs do not fit a texture of {} pixels a side", drawn.size(), kMaxAtlasSide),
                "ask for fewer code points or a smaller size");
    }

    GlyphAtlas atlas{Image(side, side), {}};
    for (size_t i = 0; i < drawn.size(); ++i) {
        const glm::uvec2 corner = (*corners)[i];
        copyIntoCell(face_->load(drawn[i], FT_LOAD_RENDER), cell, corner, widths[i], atlas.image);
        atlas.boxes[drawn[i]] = Vec4(corner, corner.x + widths[i], corner.y + cell.height) / static_cast<float>(side);
    }
    return atlas;
}

}  // namespace ogrecook
