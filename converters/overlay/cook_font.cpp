#include "converters/overlay/cook_font.h"

#include "converters/cook/material_draft.h"
#include "formats/base/text.h"
#include "formats/image/decode.h"
#include "formats/script/library.h"

namespace ogrecook {
namespace {

using script::Object;
using script::Property;

constexpr TextureOptions kAtlasOptions{.maxLevels = 1, .exact = true};

std::u32string glyphsNeededFor(std::u32string_view text) {
    std::set<char32_t> needed(text.begin(), text.end());
    std::erase_if(needed, isBlank);
    return {needed.begin(), needed.end()};
}

void warnOfGlyphs(PackBuilder& builder, const Object& font, std::u32string_view codePoints, std::string_view fault) {
    constexpr size_t kMostListed = 8;
    if (codePoints.empty()) return;
    std::vector<std::string> names;
    for (const char32_t codePoint : codePoints.substr(0, kMostListed))
        names.push_back(fmt::format("U+{:04X}", uint32_t{codePoint}));
    if (codePoints.size() > kMostListed) names.push_back(fmt::format("{} more", codePoints.size() - kMostListed));
    builder.diagnostics.warning("font/missing-glyph", font.place(),
                                fmt::format("font '{}' {}: {}", font.name, fault, join(names, ", ")));
}

// Text on black is added to the picture.
pack::Index addFontMaterial(PackBuilder& builder, std::string_view name, pack::Index texture, bool hasAlpha) {
    using enum pack::BlendFactor;
    MaterialDraft draft = unlitMaterial(texture);
    PassDraft& pass = draft.passList.front();
    pass.raster.culling = pack::Culling::None;
    pass.raster.colourBlend = pass.raster.alphaBlend =
        hasAlpha ? pack::Blend{SourceAlpha, OneMinusSourceAlpha} : pack::Blend{One, One};
    pack::Sampler& sampler = pass.layerList.front().sampler;
    sampler.addressU = sampler.addressV = pack::AddressMode::Clamp;
    sampler.mip = pack::MipFilter::None;
    return addMaterial(builder.writer, fmt::format("Fonts/{}", name), draft);
}

CookedFont cookImageFont(PackBuilder& builder, const Object& font, const Resource& source, std::u32string needed) {
    CookedFont cooked;
    for (const Property& line : font.properties) {
        if (line.keyword != "glyph" || line.word().empty()) continue;
        const auto number = line.word().starts_with('u') ? parseNumber<uint32_t>(line.word().substr(1)) : std::nullopt;
        Vec4 box(line.real(1), line.real(2), line.real(3), line.real(4));
        // Until the end of 2003, V ran upward.
        if (box.y > box.w) box = {box.x, 1 - box.y, box.z, 1 - box.w};
        cooked.boxes[number.value_or(codePointsOf(line.word()).front())] = box;
    }
    std::erase_if(needed, [&](char32_t codePoint) { return cooked.boxes.contains(codePoint); });
    warnOfGlyphs(builder, font, needed, "has no glyph for");

    const Channels channels = describeImage(builder.resources.read(source).bytes(), source.file).channels;
    const bool hasAlpha = channels != Channels::Grey && channels != Channels::Rgb;
    cooked.material = addFontMaterial(builder, font.name, builder.textures.add(source, kAtlasOptions), hasAlpha);
    return cooked;
}

std::vector<CodeRange> codeRangesOf(const Object& font) {
    std::vector<CodeRange> ranges;
    for (const Property& line : font.properties) {
        if (line.keyword != "code_points") continue;
        for (const script::Word& word : line.values) {
            if (const std::optional<CodeRange> range = parseCodeRange(word.text)) ranges.push_back(*range);
        }
    }
    if (ranges.empty()) ranges.push_back(kPrintableAscii);
    return ranges;
}

CookedFont cookTrueTypeFont(PackBuilder& builder, const Object& font, const Resource& source, std::u32string needed) {
    constexpr uint32_t kDefaultResolution = 72;
    const Property* size = font.find("size");
    const Property* resolution = font.find("resolution");
    if (!size) fail("font/bad-size", font.place(), fmt::format("the TrueType font '{}' has no size", font.name));
    TrueTypeFont face(builder.resources.read(source), source.file, size->real(),
                      resolution ? resolution->integer() : kDefaultResolution);

    const std::u32string declared = face.codePointsIn(codeRangesOf(font));
    std::u32string absent;
    std::u32string undeclared;
    for (const char32_t codePoint : needed) {
        if (!std::ranges::binary_search(declared, codePoint)) (face.has(codePoint) ? undeclared : absent) += codePoint;
    }
    warnOfGlyphs(builder, font, absent, "has no glyph for");
    warnOfGlyphs(builder, font, undeclared, "is drawn here with glyphs that OGRE needs to find in its code_points");

    if (needed.find(U'0') == std::u32string::npos) needed += U'0';
    GlyphAtlas atlas = face.draw(needed, declared);
    const pack::Index texture = builder.textures.add(source.path, std::move(atlas.image), kAtlasOptions);
    return {addFontMaterial(builder, font.name, texture, true), std::move(atlas.boxes)};
}

CookedFont placeholderFont(PackBuilder& builder, std::u32string_view needed) {
    CookedFont cooked{builder.materials.placeholder(), {}};
    for (const char32_t codePoint : std::u32string(needed) + U'0') cooked.boxes[codePoint] = {0, 0, 0.25F, 0.5F};
    return cooked;
}

}  // namespace

float CookedFont::aspectOf(char32_t codePoint) const {
    const auto found = boxes.find(codePoint);
    if (found == boxes.end() || found->second.w == found->second.y) return 0;
    return (found->second.z - found->second.x) / (found->second.w - found->second.y);
}

CookedFont cookFont(PackBuilder& builder, std::string_view name, std::u32string_view text, const Referrer& referrer) {
    const std::u32string needed = glyphsNeededFor(text);
    const Object* font = builder.scripts().find("font", name, builder.diagnostics);
    if (!font) {
        builder.reportMissingObject("font", name, referrer);
        return placeholderFont(builder, needed);
    }
    const Property* type = font->find("type");
    const Property* sourceLine = font->find("source");
    if (!sourceLine) fail("font/no-source", font->place(), fmt::format("font '{}' has no source", name));
    const bool isImage = type && type->word() == "image";
    const std::optional<Resource> source = builder.resources.find(sourceLine->word());
    if (!source) {
        builder.reportMissing(isImage ? "texture" : "file", sourceLine->word(),
                              {sourceLine->place(), fmt::format("font '{}'", name)});
        return placeholderFont(builder, needed);
    }
    return isImage ? cookImageFont(builder, *font, *source, needed) : cookTrueTypeFont(builder, *font, *source, needed);
}

bool isBlank(char32_t codePoint) {
    constexpr char32_t kNextLine = 0x85;
    return codePoint <= U' ' || codePoint == kNextLine;
}

}  // namespace ogrecook
