#include "formats/font/truetype.h"

#include "formats/base/os.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

Blob sansFile() {
    return os::readFile(testing::corpusPath("rviz/ogre_media/fonts/liberation-sans/LiberationSans-Regular.ttf"));
}

}  // namespace

TEST_CASE("captions are UTF-8, and stray bytes Latin-1") {
    CHECK(codePointsOf("a\xC3\xA9\xE4\xB8\xAD\xF0\x9F\x98\x80") == U"a\u00E9\u4E2D\U0001F600");
    CHECK(codePointsOf("caf\xE9 noir") == U"caf\u00E9 noir");
}

TEST_CASE("code ranges are decimal and ascend") {
    CHECK(parseCodeRange("33-126").value_or(CodeRange{}).last == 126);
    CHECK(parseCodeRange("65").value_or(CodeRange{}).holds(U'A'));
    for (const std::string_view bad : {"", "9-3", "1-2-3", "a-z"}) CHECK_FALSE(parseCodeRange(bad));
}

TEST_CASE("an atlas has cells of one height, as wide as each glyph's advance") {
    SKIP_WITHOUT_CORPUS();
    TrueTypeFont font(sansFile(), "sans.ttf", 100, 72);
    CHECK(font.codePointsIn(std::vector<CodeRange>{{U'a', U'c'}, {0x4E00, 0x4EFF}}) == U"abc");
    const GlyphAtlas atlas = font.draw(U"0iW");
    const auto pixelsOf = [&](char32_t glyph) {
        const Vec4 box = atlas.boxes.at(glyph) * static_cast<float>(atlas.image.width);
        return Vec2(box.z - box.x, box.w - box.y);
    };
    CHECK(atlas.image.width == atlas.image.height);
    CHECK(pixelsOf(U'0').x == 56);  // 1139 of the font's 2048 units
    CHECK(pixelsOf(U'i').x == 22);
    CHECK(pixelsOf(U'i').y == pixelsOf(U'W').y);
}

TEST_CASE("damaged fonts and absurd sizes are refused") {
    SKIP_WITHOUT_CORPUS();
    CHECK(testing::thrownBy([] { TrueTypeFont(sansFile(), "sans.ttf", 5000, 96); }).code == "font/bad-size");
    const auto draw = [](const Blob& contents) { TrueTypeFont(contents, "sans.ttf", 12, 72).draw(U"a"); };
    CHECK(testing::parseDamaged(sansFile().bytes(), draw, 100).truncationsRefused > 0);
}

}  // namespace ogrecook
