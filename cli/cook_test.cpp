#include "formats/base/paths.h"
#include "formats/image/decode.h"
#include "formats/image/encode.h"
#include "testing/sample_models.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

struct CookFolder : testing::TempFolder {
    CookFolder() {
        Mesh mesh = testing::skinnedSheet(4);
        mesh.skeleton.clear();
        mesh.subMeshes.at(0).material = "Turf";
        write("art/sheet.mesh", testing::meshBytes(mesh).bytes());
        write("scripts/a.material",
              "material Turf { technique { pass {\n lighting off\n texture_unit { texture green.png } } } }");
        Image green(1, 1);
        green.pixels = {0, 255, 0, 255};
        write("scripts/green.png", encodePng(green));
    }

    testing::ProcessResult run(const std::vector<std::string>& arguments) const {
        return testing::runOgrecook(arguments, path());
    }

    // Cooks and draws at 100 x 50.
    Image picture(const std::string& input) const {
        const testing::ProcessResult cooked = run({"cook", input, "-I", "scripts", "-o", "a.pack"});
        REQUIRE_MESSAGE(cooked.status == 0, cooked.err);
        REQUIRE(run({"render", "a.pack", "-o", "a.png", "--size", "100x50"}).status == 0);
        return decodeImage(asBytes(read("a.png")), "a.png");
    }

    Image pictureOfOverlay(std::string_view elements, std::string_view properties = {}) const {
        write("scripts/a.overlay", fmt::format("{}\n", elements));
        write("a.scene",
              fmt::format("<scene><camera/><userData><property name='overlay' data='O'/>{}</userData></scene>",
                          properties));
        return picture("a.scene");
    }
};

// Left, top, right and bottom, both ends included.
using PixelBox = std::array<uint32_t, 4>;

PixelBox greenBoxOf(const Image& image) {
    PixelBox box{image.width, image.height, 0, 0};
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            if (image.at(x, y)[0] != 0 || image.at(x, y)[1] != 255) continue;
            box = {std::min(box[0], x), std::min(box[1], y), std::max(box[2], x), std::max(box[3], y)};
        }
    }
    return box;
}

}  // namespace

TEST_CASE_FIXTURE(CookFolder, "cook fails on a missing material, and writes nothing") {
    const testing::ProcessResult refused = run({"cook", "art/sheet.mesh"});
    CHECK(refused.status == 1);
    CHECK(testing::contains(refused.err, "mesh 'sheet.mesh' asks for the material 'Turf'"));
    CHECK_FALSE(has("art/sheet.pack"));
    CHECK(run({"cook", "art/sheet.mesh", "--allow-missing"}).status == 0);
    CHECK(has("art/sheet.pack"));
    CHECK(testing::contains(run({"cook", "art/sheet.mesh", "-I", "scripts"}).err, "--force"));
}

TEST_CASE_FIXTURE(CookFolder, "cook gives the same bytes on any thread count, wherever it finds the input") {
    CHECK(run({"cook", "art/sheet.mesh", "-I", "scripts", "-o", "a.pack", "-j", "1"}).status == 0);
    CHECK(run({"cook", "sheet.mesh", "-I", path(), "-o", "out/"}).status == 0);
    CHECK(read("a.pack") == read("out/sheet.pack"));
}

TEST_CASE_FIXTURE(CookFolder, "cook refuses outputs that clash or are no packs") {
    CHECK(run({"cook", "art/sheet.mesh", "scripts/a.material", "-o", "a.pack"}).status == 2);
    CHECK(run({"cook", "art/sheet.mesh", "-o", "art/sheet.mesh"}).status == 2);
    CHECK(testing::contains(run({"cook", "scripts/a.material", "--name", "Turff"}).err, "did you mean 'Turf'?"));
}

TEST_CASE_FIXTURE(CookFolder, "a lone material is previewed") {
    const PixelBox box = greenBoxOf(picture("scripts/a.material"));
    CHECK(box[0] < 40);
    CHECK(box[2] > 60);
}

TEST_CASE_FIXTURE(CookFolder, "an overlay is scaled, turned and scrolled") {
    const std::string_view script =
        "overlay O { overlay_element P Panel {\n left 0.5\n top 0.5\n width 0.1\n height 0.2\n material Turf\n} }";
    CHECK(greenBoxOf(pictureOfOverlay(script)) == PixelBox{50, 25, 59, 34});
    CHECK(greenBoxOf(
              pictureOfOverlay(script,
                               "<property name='overlayScale' data='2 1'/><property name='overlayRotate' data='90'/>"
                               "<property name='overlayScroll' data='-1 0'/>")) == PixelBox{0, 15, 19, 24});
}

TEST_CASE_FIXTURE(CookFolder, "a caption of the scene is set in an image font, Chinese and line ends included") {
    write("scripts/a.fontdef",
          "font F\n{\n type image\n source green.png\n glyph 0 0 0 0.5 1\n glyph u20013 0 0 1 1\n}\n");
    const Image image = pictureOfOverlay(
        "overlay O { overlay_element P Panel { overlay_element T TextArea {\n metrics_mode pixels\n horz_align right\n"
        " alignment right\n top 5\n font_name F\n char_height 10\n} } }",
        "<property name='caption:T' data='\u4E2D \u4E2D&#10;0'/>");
    CHECK(greenBoxOf(image) == PixelBox{75, 5, 99, 24});
}

TEST_CASE_FIXTURE(CookFolder, "the buttons and lists of OGRE 0.9 take their text from templates") {
    write("scripts/a.fontdef", "F\n{\n type image\n source green.png\n glyph A 0 1 1 0\n}\n");
    const std::string text =
        "template element TextArea(Text)\n{\n font_name F\n char_height 0.2\n left 0.1\n height 0.2\n}\n";
    CHECK(greenBoxOf(pictureOfOverlay(text + "O\n{\n container Button(B)\n {\n left 0.2\n caption Text AA\n }\n}")) ==
          PixelBox{30, 0, 49, 9});
    CHECK(greenBoxOf(pictureOfOverlay(text + "O\n{\n container List(L)\n {\n item_template Text\n v_spacing 0.1\n }\n}",
                                      "<property name='items:L' data='A|AAA'/>")) == PixelBox{0, 5, 29, 29});
}

TEST_CASE_FIXTURE(CookFolder, "a setting for an element that no overlay has gets a warning") {
    write("a.overlay", "overlay Hud\n{\n overlay_element Score Panel\n {\n }\n}\n");
    write("a.scene",
          "<scene><userData><property name='overlay' data='Hud'/><property name='visible:Score' data='true'/>\n"
          "<property name='visible:Scroe' data='false'/></userData></scene>");
    CHECK(run({"cook", "a.scene"}).err ==
          "a.scene:2: warning: the scene's overlays have no element 'Scroe' [overlay/unknown-element]\n"
          "  hint: did you mean 'Score'?\n");
}

TEST_CASE_FIXTURE(CookFolder, "the font builder replaces its own atlas, and no other picture") {
    SKIP_WITHOUT_CORPUS();
    const std::string font = testing::corpusPath("ogre/Tests/Media/DejaVuSerifCondensed-Italic.ttf");
    write("words.txt", "\u0416\u4E2D");
    CHECK(run({"convert", font, "-o", "serif.fontdef"}).status == 0);
    const testing::ProcessResult again = run({"convert", font, "-o", "serif.fontdef", "--font-text", "words.txt"});
    CHECK(again.status == 0);
    CHECK(testing::contains(again.err, "U+4E2D"));
    CHECK(testing::contains(read("serif.fontdef"), "glyph u1046 "));
    CHECK(run({"convert", font, "-o", "scripts/green.fontdef"}).status == 1);
    CHECK_FALSE(has("scripts/green.fontdef"));
}

TEST_CASE_FIXTURE(CookFolder, "the samples of OGRE 0.9.7 cook as they are") {
    SKIP_WITHOUT_CORPUS();
    const std::string media = testing::corpusPath("ogre-0.9.7-2003-01/Samples/Media");
    size_t cooked = 0;
    for (const std::string& name : listFiles(media)) {
        const std::string extension = extensionOf(name);
        if (extension != ".mesh" && extension != ".material" && extension != ".overlay" && extension != ".particle")
            continue;
        const testing::ProcessResult result =
            run({"cook", joinPath(media, name), "-I", media, "--allow-missing", "-o", "a.pack"});
        CHECK_MESSAGE(result.status == 0, result.err);
        CHECK_MESSAGE(!testing::contains(result.err, "script/ignored"), result.err);
        ++cooked;
    }
    CHECK(cooked == 9);
}

}  // namespace ogrecook
