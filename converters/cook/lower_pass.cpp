#include "converters/cook/lower_material.h"
#include "converters/cook/script_words.h"

namespace ogrecook {
namespace {

using pack::BlendFactor;
using script::Property;

pack::Comparison comparisonNamed(std::string_view word) {
    using enum pack::Comparison;
    return meaningOf<pack::Comparison>(word, {{"always_pass", Always},
                                              {"always_fail", Never},
                                              {"less", Less},
                                              {"less_equal", LessEqual},
                                              {"equal", Equal},
                                              {"not_equal", NotEqual},
                                              {"greater_equal", GreaterEqual},
                                              {"greater", Greater}});
}

BlendFactor blendFactorNamed(std::string_view word) {
    using enum BlendFactor;
    return meaningOf<BlendFactor>(word, {{"one", One},
                                         {"zero", Zero},
                                         {"src_colour", SourceColour},
                                         {"one_minus_src_colour", OneMinusSourceColour},
                                         {"dest_colour", DestinationColour},
                                         {"one_minus_dest_colour", OneMinusDestinationColour},
                                         {"src_alpha", SourceAlpha},
                                         {"one_minus_src_alpha", OneMinusSourceAlpha},
                                         {"dest_alpha", DestinationAlpha},
                                         {"one_minus_dest_alpha", OneMinusDestinationAlpha}});
}

pack::BlendOperation blendOperationNamed(std::string_view word) {
    using enum pack::BlendOperation;
    return meaningOf<pack::BlendOperation>(
        word,
        {{"add", Add}, {"subtract", Subtract}, {"reverse_subtract", ReverseSubtract}, {"min", Min}, {"max", Max}});
}

// The words are one preset, or two factors.
void setBlendFactors(pack::Blend& blend, script::Words words) {
    using enum BlendFactor;
    using Factors = std::pair<BlendFactor, BlendFactor>;
    std::tie(blend.source, blend.destination) =
        words.size() == 2 ? Factors(blendFactorNamed(words[0].text), blendFactorNamed(words[1].text))
                          : meaningOf<Factors>(words[0].text, {{"replace", {One, Zero}},
                                                               {"add", {One, One}},
                                                               {"modulate", {DestinationColour, Zero}},
                                                               {"colour_blend", {SourceColour, OneMinusSourceColour}},
                                                               {"alpha_blend", {SourceAlpha, OneMinusSourceAlpha}}});
}

void applyRasterLine(pack::RasterState& raster, const Property& line) {
    const std::string_view keyword = line.keyword;
    if (keyword == "scene_blend") {
        setBlendFactors(raster.colourBlend, line.values);
        setBlendFactors(raster.alphaBlend, line.values);
    } else if (keyword == "separate_scene_blend") {
        setBlendFactors(raster.colourBlend, line.values.first(line.size() / 2));
        setBlendFactors(raster.alphaBlend, line.values.last(line.size() / 2));
    } else if (keyword == "scene_blend_op" || keyword == "separate_scene_blend_op") {
        raster.colourBlend.operation = blendOperationNamed(line.word());
        raster.alphaBlend.operation = blendOperationNamed(line.word(line.size() - 1));
    } else if (keyword == "colour_write") {
        raster.writeMask = 0;
        for (uint32_t channel = 0; channel < 4; ++channel)
            raster.writeMask |= line.flag(channel % line.size()) ? 1U << channel : 0;
    } else if (keyword == "depth_check") {
        raster.depthTest = line.flag();
    } else if (keyword == "depth_write") {
        raster.depthWrite = line.flag();
    } else if (keyword == "depth_func") {
        raster.depthComparison = comparisonNamed(line.word());
    } else if (keyword == "depth_bias") {
        raster.depthBias = line.real(0);
        raster.slopeBias = line.real(1);
    } else if (keyword == "cull_hardware") {
        using enum pack::Culling;
        raster.culling = meaningOf<pack::Culling>(
            line.word(), {{"clockwise", Clockwise}, {"anticlockwise", Anticlockwise}, {"none", None}});
    }
}

template <class Colour>
void setSurfaceColour(pack::Lighting& lighting, Colour& colour, uint32_t trackingBit, const Property& line) {
    if (line.word() == "vertexcolour") {
        lighting.tracking |= trackingBit;
    } else {
        colour = Colour(line.colour());
    }
}

void applyIteration(pack::Pass& pass, const Property& line) {
    pack::Lighting& lighting = pass.lighting;
    pass.repeats = std::clamp(line.word().starts_with("once") ? 1 : line.integer(), 1U, pack::kMaxPassRepeats);
    lighting.lightsPerIteration = line.word(0) == "once_per_light" || line.word(1) == "per_light" ? 1 : 0;
    if (line.word(1) == "per_n_lights") lighting.lightsPerIteration = line.integer(2);
    const auto only = [](pack::LightType type) { return 1U << static_cast<uint32_t>(type); };
    lighting.lightTypes =
        meaningOf<uint32_t>(line.word(line.size() - 1), {{"", pack::kAllLightTypes},
                                                         {"point", only(pack::LightType::Point)},
                                                         {"directional", only(pack::LightType::Directional)},
                                                         {"spot", only(pack::LightType::Spot)}});
}

void applyLightingLine(pack::Lighting& lighting, const Property& line) {
    const std::string_view keyword = line.keyword;
    if (keyword == "ambient") {
        setSurfaceColour(lighting, lighting.ambient, pack::kTrackAmbient, line);
    } else if (keyword == "diffuse") {
        setSurfaceColour(lighting, lighting.diffuse, pack::kTrackDiffuse, line);
    } else if (keyword == "emissive") {
        setSurfaceColour(lighting, lighting.emissive, pack::kTrackEmissive, line);
    } else if (keyword == "specular") {
        setSurfaceColour(lighting, lighting.specular, pack::kTrackSpecular, line);
        if (line.size() > 1) lighting.shininess = line.real(line.size() - 1);
    } else if (keyword == "lighting") {
        lighting.enabled = line.flag();
    } else if (keyword == "normalise_normals") {
        lighting.normalise = line.flag();
    } else if (keyword == "max_lights") {
        lighting.maxLights = line.integer();
    } else if (keyword == "start_light") {
        lighting.firstLight = line.integer();
    }
}

pack::Fog fogOf(const Property& line) {
    using enum pack::FogMode;
    pack::Fog fog;
    fog.mode = meaningOf<pack::FogMode>(
        line.word(1), {{"none", None}, {"linear", Linear}, {"exp", Exponential}, {"exp2", ExponentialSquared}});
    if (line.size() > 2) fog.colour = line.vector(2);
    fog.density = line.real(5, fog.density);
    fog.start = line.real(6, fog.start);
    fog.end = line.real(7, fog.end);
    return fog;
}

void applyShadingLine(pack::Pass& pass, const Property& line) {
    const std::string_view keyword = line.keyword;
    if (keyword == "alpha_rejection") {
        pass.alphaTest = comparisonNamed(line.word());
        pass.alphaReference = static_cast<float>(line.integer(1)) / 255;
    } else if (keyword == "shading") {
        pass.flatShading = line.word() == "flat";
    } else if (keyword == "polygon_mode") {
        using enum pack::PolygonMode;
        pass.polygonMode =
            meaningOf<pack::PolygonMode>(line.word(), {{"solid", Solid}, {"wireframe", Wireframe}, {"points", Points}});
    } else if (keyword == "point_size") {
        pass.pointSize = line.real();
    } else if (keyword == "fog_override") {
        pass.overridesFog = line.flag();
        pass.fog = fogOf(line);
    } else if (keyword == "iteration") {
        applyIteration(pass, line);
    }
}

}  // namespace

PassDraft lowerPassState(const script::Object& pass) {
    PassDraft draft;
    for (const Property& line : pass.properties) {
        applyRasterLine(draft.raster, line);
        // In OGRE 0.9, to blend was to stop writing depth.
        if (pass.style == script::HeaderStyle::Early && line.keyword == "scene_blend")
            draft.raster.depthWrite = draft.raster.colourBlend == pack::Blend{};
        applyLightingLine(draft.lighting, line);
        applyShadingLine(draft, line);
    }
    return draft;
}

}  // namespace ogrecook
