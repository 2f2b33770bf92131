#include "converters/cook/lower_material.h"
#include "converters/cook/script_words.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/script/library.h"

namespace ogrecook {
namespace {

using pack::CombineOperation;
using pack::CombineSource;
using script::Object;
using script::Property;

constexpr uint32_t kMaxAnimationFrames = 4096;

TextureOptions textureOptionsOf(const Property& line) {
    TextureOptions options;
    for (const script::Word& word : line.values.subspan(1)) {
        options.cube |= word.text == "cubic";
        options.srgb |= word.text == "gamma";
        options.greyIsAlpha |= word.text == "alpha" || word.text == "PF_A8";
        if (const auto mipmaps = parseNumber<uint32_t>(word.text))
            options.maxLevels = std::min(*mipmaps, TextureOptions::kAllLevels - 1) + 1;
    }
    return options;
}

// `anim_texture flame.png 3 1.5` stands for flame_0.png, flame_1.png and flame_2.png.
std::vector<std::string> frameNamesOf(const Property& line, const Lowering& lowering) {
    std::vector<std::string> names;
    const std::optional<uint32_t> count = parseNumber<uint32_t>(line.word(1));
    if (!count) {
        for (size_t i = 0; i + 1 < line.size(); ++i) names.emplace_back(line.word(i));
        return names;
    }
    if (*count > kMaxAnimationFrames)
        fail("material/too-many-frames", line.place(),
             fmt::format("material '{}' has {} frames; the limit is {}", lowering.material.name, *count,
                         kMaxAnimationFrames));
    const std::string_view stem = withoutExtension(line.word());
    for (uint32_t i = 0; i < *count; ++i)
        names.push_back(fmt::format("{}_{}{}", stem, i, line.word().substr(stem.size())));
    return names;
}

void loadTextures(LayerDraft& layer, const Object& unit, const Lowering& lowering) {
    const auto line = std::find_if(unit.properties.rbegin(), unit.properties.rend(),
                                   [](const Property& each) { return each.keyword.ends_with("texture"); });
    const bool hasLine = line != unit.properties.rend();
    const Referrer referrer = lowering.referrerAt(hasLine ? line->place() : unit.place());
    const TextureOptions options = hasLine && line->keyword == "texture" ? textureOptionsOf(*line) : TextureOptions{};
    const Property* alias = unit.find("texture_alias");
    const auto aliased = lowering.aliases.find(alias ? alias->word() : unit.name);
    if (aliased != lowering.aliases.end()) {
        layer.textures = {lowering.textures.named(aliased->second, referrer, options)};
    } else if (!hasLine) {
        return;
    } else if (line->keyword == "texture") {
        layer.textures = {lowering.textures.named(line->word(), referrer, options)};
    } else if (line->keyword == "cubic_texture") {
        // The script's order is front, back, left, right, up, down.
        std::vector<std::string> faces;
        for (const size_t side : {3, 2, 4, 5, 0, 1}) faces.emplace_back(line->word(side));
        layer.textures = {lowering.textures.cube(faces, referrer)};
    } else {
        for (const std::string& name : frameNamesOf(*line, lowering))
            layer.textures.push_back(lowering.textures.named(name, referrer));
        const float duration = line->real(line->size() - 1);
        if (duration > 0) layer.framesPerSecond = static_cast<float>(layer.textures.size()) / duration;
    }
}

void setFilters(pack::Sampler& sampler, const Property& line) {
    using Names = std::array<std::string_view, 3>;
    const Names names = line.size() == 3
                            ? Names{line.word(0), line.word(1), line.word(2)}
                            : meaningOf<Names>(line.word(), {{"bilinear", {"linear", "linear", "point"}},
                                                             {"none", {"point", "point", "none"}},
                                                             {"trilinear", {"linear", "linear", "linear"}},
                                                             {"anisotropic", {"linear", "linear", "linear"}}});
    const auto filter = [](std::string_view name) {
        return name == "none" || name == "point" ? pack::Filter::Nearest : pack::Filter::Linear;
    };
    sampler.minify = filter(names[0]);
    sampler.magnify = filter(names[1]);
    using enum pack::MipFilter;
    sampler.mip = meaningOf<pack::MipFilter>(names[2], {{"linear", Linear}, {"point", Nearest}, {"none", None}});
}

void applySamplingLine(pack::Layer& layer, const Property& line) {
    const std::string_view keyword = line.keyword;
    if (keyword == "tex_address_mode") {
        const auto mode = [](std::string_view word) {
            using enum pack::AddressMode;
            return meaningOf<pack::AddressMode>(
                word, {{"wrap", Wrap}, {"mirror", Mirror}, {"clamp", Clamp}, {"border", Border}});
        };
        layer.sampler.addressU = mode(line.word(0));
        layer.sampler.addressV = mode(line.word(line.size() > 1 ? 1 : 0));
    } else if (keyword == "tex_border_colour") {
        layer.borderColour = line.colour();
    } else if (keyword == "filtering") {
        setFilters(layer.sampler, line);
    } else if (keyword == "max_anisotropy") {
        layer.sampler.anisotropy = line.integer();
    } else if (keyword == "mipmap_bias") {
        layer.sampler.mipBias = line.real();
    } else if (keyword == "tex_coord_set") {
        layer.coordinateSet = std::min(line.integer(), pack::kMaxCoordinateSets - 1);
    } else if (keyword == "env_map") {
        using enum pack::CoordinateSource;
        layer.source = meaningOf<pack::CoordinateSource>(line.word(), {{"off", Set},
                                                                       {"spherical", SphereMap},
                                                                       {"planar", EyeReflection},
                                                                       {"cubic_reflection", WorldReflection},
                                                                       {"cubic_normal", EyeNormal}});
    }
}

CombineOperation combineOperationNamed(std::string_view word) {
    using enum CombineOperation;
    return meaningOf<CombineOperation>(word, {{"modulate", Modulate},
                                              {"replace", First},
                                              {"alpha_blend", BlendTextureAlpha},
                                              {"source1", First},
                                              {"source2", Second},
                                              {"modulate_x2", Modulate2},
                                              {"modulate_x4", Modulate4},
                                              {"add", Add},
                                              {"add_signed", AddSigned},
                                              {"add_smooth", AddSmooth},
                                              {"subtract", Subtract},
                                              {"blend_diffuse_alpha", BlendDiffuseAlpha},
                                              {"blend_texture_alpha", BlendTextureAlpha},
                                              {"blend_current_alpha", BlendCurrentAlpha},
                                              {"blend_manual", BlendManual},
                                              {"blend_diffuse_colour", BlendDiffuseColour},
                                              {"dotproduct", DotProduct}});
}

CombineSource combineSourceNamed(std::string_view word) {
    using enum CombineSource;
    return meaningOf<CombineSource>(word, {{"src_current", Current},
                                           {"src_texture", Texture},
                                           {"src_diffuse", Diffuse},
                                           {"src_specular", Specular},
                                           {"src_manual", Manual}});
}

// OGRE's OpenGL pipeline, which packs are held against, departs from its manual here. (For add_smooth it blends
// by whatever constant an earlier material left behind, which cannot be followed.)
void followOpenGl(pack::Combine& combine, const Property& line, const Lowering& lowering) {
    const auto substitute = [&](auto& setting, auto written, auto drawn, std::string_view description) {
        if (setting != written) return;
        setting = drawn;
        lowering.warn(line.place(), fmt::format("{}, as OGRE's OpenGL does; Direct3D differs", description));
    };
    substitute(combine.operation, CombineOperation::Second, CombineOperation::First, "source2 is drawn as source1");
    for (CombineSource* source : {&combine.first, &combine.second})
        substitute(*source, CombineSource::Specular, CombineSource::Diffuse, "src_specular is drawn as src_diffuse");
}

// OPERATION FIRST SECOND [FACTOR] [MANUAL FIRST] [MANUAL SECOND]
void applyExtendedOperation(pack::Layer& layer, const Property& line, const Lowering& lowering) {
    const bool isAlpha = line.keyword == "alpha_op_ex";
    pack::Combine& combine = isAlpha ? layer.alpha : layer.colour;
    combine = {combineOperationNamed(line.word(0)), combineSourceNamed(line.word(1)), combineSourceNamed(line.word(2))};
    size_t next = 3;
    if (combine.operation == CombineOperation::BlendManual)
        (isAlpha ? layer.alphaFactor : layer.colourFactor) = line.real(next++);
    const auto takeManual = [&](CombineSource source, Vec4& manual) {
        if (source != CombineSource::Manual) return;
        manual = isAlpha ? Vec4(Vec3(manual), line.real(next)) : Vec4(line.vector(next), manual.a);
        next += isAlpha ? 1 : 3;
    };
    takeManual(combine.first, layer.manualFirst);
    takeManual(combine.second, layer.manualSecond);
    const bool hasManual = combine.first == CombineSource::Manual || combine.second == CombineSource::Manual;
    if (!isAlpha && hasManual && combine.operation == CombineOperation::BlendManual) {
        layer.colourFactor = 1;
        lowering.warn(line.place(),
                      "with src_manual, blend_manual loses its factor, as in OGRE's OpenGL; Direct3D differs");
    }
    followOpenGl(combine, line, lowering);
}

// OGRE's waves run from `base` to `base + amplitude`, whatever their form.
pack::Wave waveOf(const Property& line) {
    using enum pack::WaveForm;
    pack::Wave wave;
    wave.form = meaningOf<pack::WaveForm>(line.word(1), {{"sine", Sine},
                                                         {"triangle", Triangle},
                                                         {"square", Square},
                                                         {"sawtooth", Sawtooth},
                                                         {"inverse_sawtooth", InverseSawtooth}});
    const bool swingsAboutZero = wave.form != Sawtooth && wave.form != InverseSawtooth;
    wave.amplitude = swingsAboutZero ? line.real(5) / 2 : line.real(5);
    wave.base = line.real(2) + (swingsAboutZero ? wave.amplitude : 0);
    wave.frequency = line.real(3);
    wave.phase = line.real(4);
    return wave;
}

// An animation replaces the fixed value of its setting, wherever the two stand; a wave replaces a steady speed.
std::vector<pack::CoordinateChange> coordinateChangesOf(const Object& unit) {
    using Kind = pack::CoordinateChangeKind;
    pack::CoordinateChange stretch{.kind = Kind::Stretch, .u = {.base = 1}, .v = {.base = 1}};
    pack::CoordinateChange scroll{.kind = Kind::Scroll, .u = {}, .v = {}};
    pack::CoordinateChange rotate{.kind = Kind::Rotate, .u = {}, .v = {}};
    for (const auto& [keyword, change] : {std::pair("scale", &stretch), std::pair("scroll", &scroll)}) {
        if (const Property* line = unit.find(keyword)) {
            change->u.base = line->real(0);
            change->v.base = line->real(1);
        }
    }
    if (const Property* line = unit.find("rotate")) rotate.u.base = line->real() / 360;
    const auto run = [&](pack::Wave& wave, std::string_view keyword, size_t index) {
        const Property* line = unit.find(keyword);
        if (line && line->real(index) != 0) wave = pack::ramp(-line->real(index));
    };
    run(scroll.u, "scroll_anim", 0);
    run(scroll.v, "scroll_anim", 1);
    run(rotate.u, "rotate_anim", 0);
    for (const Property& line : unit.properties) {
        if (line.keyword != "wave_xform") continue;
        *meaningOf<pack::Wave*>(line.word(), {{"scroll_x", &scroll.u},
                                              {"scroll_y", &scroll.v},
                                              {"scale_x", &stretch.u},
                                              {"scale_y", &stretch.v},
                                              {"rotate", &rotate.u}}) = waveOf(line);
    }

    std::vector<pack::CoordinateChange> changes;
    for (const pack::CoordinateChange& change : {stretch, scroll, rotate}) {
        const auto acts = [neutral = change.kind == Kind::Stretch ? 1.0F : 0.0F](const pack::Wave& wave) {
            return wave.form != pack::WaveForm::Constant || wave.base != neutral;
        };
        if (acts(change.u) || acts(change.v)) changes.push_back(change);
    }
    if (const Property* matrix = unit.find("transform"); matrix && changes.empty()) {
        pack::CoordinateChange& change = changes.emplace_back();
        change.rowU = {matrix->real(0), matrix->real(1), matrix->real(3)};
        change.rowV = {matrix->real(4), matrix->real(5), matrix->real(7)};
    }
    return changes;
}

void applySampler(pack::Layer& layer, const Property& reference, const Lowering& lowering) {
    CookContext& context = lowering.context;
    if (const Object* sampler = context.scripts().find("sampler", reference.word(), context.diagnostics)) {
        for (const Property& line : sampler->properties) applySamplingLine(layer, line);
    } else {
        context.reportMissing("sampler", reference.word(), lowering.referrerAt(reference.place()));
    }
}

}  // namespace

LayerDraft lowerTextureUnit(const Object& unit, const Lowering& lowering) {
    LayerDraft layer;
    loadTextures(layer, unit, lowering);
    layer.changeList = coordinateChangesOf(unit);
    for (const Property& line : unit.properties) {
        if (line.keyword == "colour_op") {
            layer.colour = {.operation = combineOperationNamed(line.word())};
        } else if (line.keyword == "colour_op_ex" || line.keyword == "alpha_op_ex") {
            applyExtendedOperation(layer, line, lowering);
        } else if (line.keyword == "sampler_ref") {
            applySampler(layer, line, lowering);
        } else {
            applySamplingLine(layer, line);
        }
    }
    return layer;
}

}  // namespace ogrecook
