#include "converters/jobs/build_font.h"

#include <algorithm>

#include "converters/jobs/input.h"
#include "converters/jobs/save_model.h"
#include "formats/base/job.h"
#include "formats/base/os.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/font/truetype.h"
#include "formats/image/encode.h"
#include "formats/script/writing.h"

namespace ogrecook {
namespace {

// Nothing in a script escapes these, and engines before 1.11 take no quotes in a font script at all.
std::string fontScriptWord(std::string_view text, EngineVersion engine) {
    std::string word(text);
    const auto isUnsafe = [](char c) {
        return static_cast<uint8_t>(c) < ' ' || std::string_view("\"\\{}:$").find(c) != std::string_view::npos;
    };
    std::ranges::replace_if(word, isUnsafe, '_');
    return engine >= EngineVersion{1, 11, 0} ? script::writeWord(word) : word;
}

std::string fontScript(std::string_view name, std::string_view atlasName, const GlyphBoxes& boxes,
                       EngineVersion engine) {
    std::string lines = fmt::format("type image\nsource {}\n\n", atlasName);
    for (const auto& [codePoint, box] : boxes)
        lines += fmt::format("glyph u{} {} {} {} {}\n", uint32_t{codePoint}, box.x, box.y, box.z, box.w);
    return script::writeBlock((engine >= EngineVersion{1, 11, 0} ? "font " : "") + fontScriptWord(name, engine), lines);
}

PngText atlasMark() { return {{"Software", "ogrecook font builder"}}; }

// Any other picture of the atlas's name is someone's work.
bool isBuiltAtlas(const std::string& path) try {
    return readPngText(os::readFile(path).bytes(), path) == atlasMark();
} catch (const Error&) {
    return false;
}

std::u32string chosenCodePoints(Job& job, const Input& input, const TrueTypeFont& font, const FontOptions& options) {
    const std::u32string inRanges =
        font.codePointsIn(options.ranges.empty() ? std::vector{kPrintableAscii} : options.ranges);
    std::set<char32_t> chosen(inRanges.begin(), inRanges.end());
    for (const std::string& path : options.textFiles) {
        std::set<char32_t> absent;
        for (const char32_t codePoint : codePointsOf(withoutByteOrderMark(job.read(path).text()))) {
            if (codePoint > U' ') (font.has(codePoint) ? chosen : absent).insert(codePoint);
        }
        if (absent.empty()) continue;
        job.diagnostics.warning("font/missing-glyph", {path},
                                fmt::format("{} lacks {} of this text, the first being U+{:04X}", input.file,
                                            counted(absent.size(), "character"), uint32_t{*absent.begin()}));
    }
    if (chosen.empty()) fail("font/missing-glyph", {input.file}, "the font has none of the code points asked for");
    // OGRE takes the width of a space from the zero.
    if (font.has(U'0')) chosen.insert(U'0');
    return {chosen.begin(), chosen.end()};
}

}  // namespace

void addFontOptions(OptionList& list, FontOptions& options) {
    list.value("--font-name", "NAME", options.name, "What scripts call the font (default: the output's name)");
    list.value("--font-size", "POINTS", options.points, "The size of a font's glyphs (default 24)");
    list.value("--font-resolution", "DPI", options.dotsPerInch, "The resolution that the size is for (default 96)");
    const auto addRanges = [&options](std::string_view text) {
        for (const std::string_view part : split(text, ',')) {
            const std::optional<CodeRange> range = parseCodeRange(trim(part));
            if (!range) failUsage(fmt::format("'{}' is not a range of decimal code points, such as 33-126", part));
            options.ranges.push_back(*range);
        }
    };
    list.custom("--code-points", "FIRST-LAST", addRanges, "The glyphs of a font to draw (default 33-126)").repeated();
    list.list("--font-text", "FILE", options.textFiles, "Also draw the glyphs that this UTF-8 text uses").path();
}

void buildFont(Job& job, const Input& input, const std::string& path, const FontOptions& options,
               const SaveOptions& save) {
    TrueTypeFont font(input.contents, input.file, options.points, options.dotsPerInch);
    const GlyphAtlas atlas = font.draw(chosenCodePoints(job, input, font, options));
    std::string atlasName = fontScriptWord(stemOf(path), {1, 0, 0}) + ".png";
    std::ranges::replace(atlasName, ' ', '_');
    const std::string script =
        fontScript(options.name.empty() ? stemOf(path) : options.name, atlasName, atlas.boxes, save.engine);
    job.outputs.write(path, asBytes(script), save.ifExists);
    const std::string atlasPath = joinPath(folderOf(path), atlasName);
    const bool mayReplace = save.replaceTextures || (save.ifExists == IfExists::Replace && isBuiltAtlas(atlasPath));
    job.outputs.write(atlasPath, encodePng(atlas.image, PngEffort::Small, atlasMark()),
                      mayReplace ? IfExists::Replace : IfExists::Refuse);
}

}  // namespace ogrecook
