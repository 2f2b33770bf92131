// An image font of capitals and digits, drawn with a round pen.

#include <fmt/core.h>

#include <glm/glm.hpp>

#include "formats/base/text.h"
#include "tools/showcase/paint.h"
#include "tools/showcase/showcase.h"

namespace ogrecook::showcase {
namespace {

// Each word is a stroke, and each pair of digits a point: 0 to 4 across, 0 to 6 down.
struct Letter {
    char character;
    std::string_view strokes;
};

// clang-format off
constexpr std::array<Letter, 43> kLetters{{
    {'A', "0602204246 0444"}, {'B', "0006364544330333424130 3000"}, {'C', "4130100105163645"},
    {'D', "00063645413000"}, {'E', "40000646 0333"}, {'F', "400006 0333"}, {'G', "41301001051636454323"},
    {'H', "0006 4046 0343"}, {'I', "1030 2026 1636"}, {'J', "4045361605"}, {'K', "0006 401346 0313"},
    {'L', "000646"}, {'M', "0600234046"}, {'N', "06004640"}, {'O', "100105163645413010"},
    {'P', "06003041423303"}, {'Q', "100105163645413010 2446"}, {'R', "06003041423303 2346"},
    {'S', "413010010213334445361605"}, {'T', "0040 2026"}, {'U', "000516364540"}, {'V', "002640"},
    {'W', "0006234640"}, {'X', "0046 4006"}, {'Y', "002340 2326"}, {'Z', "00400646"},
    {'0', "100105163645413010 2323"}, {'1', "112026 1636"}, {'2', "01103041420646"},
    {'3', "0110304142334445361605 2333"}, {'4', "36300444"}, {'5', "400002324345361605"},
    {'6', "30100105163645443303"}, {'7', "004016"}, {'8', "13020110304142331304051636454433"},
    {'9', "16364541301001021343"}, {'.', "2626"}, {',', "2516"}, {':', "2222 2525"}, {'-', "1333"},
    {'/', "3016"}, {'+', "0343 2125"}, {' ', ""},
}};
// clang-format on

constexpr uint32_t kAtlasSide = 256;  // OGRE takes the atlas of an image font to be square
constexpr Vec2 kAtlasSize(kAtlasSide);
constexpr size_t kLettersPerRow = 10;
constexpr Vec2 kCellSize(22, 36);
constexpr Vec2 kFirstPoint(4, 7.5F);  // in the cell
constexpr float kPixelsPerUnit = 3.5F;

float distanceToStrokes(std::string_view strokes, Vec2 point) {
    float nearest = 99;
    for (const std::string_view stroke : splitWords(strokes)) {
        for (size_t digit = 0; digit + 3 < stroke.size(); digit += 2) {
            const Vec2 from(stroke[digit] - '0', stroke[digit + 1] - '0');
            const Vec2 span = Vec2(stroke[digit + 2] - '0', stroke[digit + 3] - '0') - from;
            const float along = glm::dot(point - from, span) / std::max(glm::dot(span, span), 1.0F);
            nearest = std::min(nearest, glm::distance(point, from + span * glm::clamp(along, 0.0F, 1.0F)));
        }
    }
    return nearest;
}

Vec4 atlasColour(Vec2 at) {
    constexpr float kPenRadius = 0.5F;
    const Vec2 cell = glm::floor(at * kAtlasSize / kCellSize);
    const size_t letter = static_cast<size_t>(cell.y) * kLettersPerRow + static_cast<size_t>(cell.x);
    if (letter >= kLetters.size()) return {1, 1, 1, 0};
    const Vec2 point = (at * kAtlasSize - cell * kCellSize - kFirstPoint) / kPixelsPerUnit;
    return {1, 1, 1, inside(distanceToStrokes(kLetters[letter].strokes, point) - kPenRadius, 0.4F)};
}

}  // namespace

void addFont(Files& files) {
    std::string script = "// Written by make-showcase.\nfont Showcase/Pen\n{\n    type image\n    source pen.png\n\n";
    for (size_t letter = 0; letter < kLetters.size(); ++letter) {
        const Vec2 low = Vec2(letter % kLettersPerRow, letter / kLettersPerRow) * kCellSize / kAtlasSize;
        const Vec2 high = low + kCellSize / kAtlasSize;
        script +=
            fmt::format("    glyph u{} {} {} {} {}\n", int{kLetters[letter].character}, low.x, low.y, high.x, high.y);
    }
    script += "}\n";
    files["hud/pen.fontdef"] = Bytes(script.begin(), script.end());
    files["hud/pen.png"] = paintPng(kAtlasSide, kAtlasSide, atlasColour);
}

}  // namespace ogrecook::showcase
