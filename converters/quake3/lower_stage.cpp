#include "converters/quake3/lower_stage.h"

#include <glm/common.hpp>

#include "formats/pack/worlds.h"

namespace ogrecook::quake3 {
namespace {

pack::BlendFactor lowerFactor(Factor factor) {
    switch (factor) {
        // The game's picture has no alpha channel, which reads as 1.
        case Factor::DestinationAlpha:
        case Factor::One: return pack::BlendFactor::One;
        case Factor::OneMinusDestinationAlpha:
        case Factor::SourceAlphaSaturate:
        case Factor::Zero: return pack::BlendFactor::Zero;
        case Factor::SourceColour: return pack::BlendFactor::SourceColour;
        case Factor::OneMinusSourceColour: return pack::BlendFactor::OneMinusSourceColour;
        case Factor::DestinationColour: return pack::BlendFactor::DestinationColour;
        case Factor::OneMinusDestinationColour: return pack::BlendFactor::OneMinusDestinationColour;
        case Factor::SourceAlpha: return pack::BlendFactor::SourceAlpha;
        case Factor::OneMinusSourceAlpha: return pack::BlendFactor::OneMinusSourceAlpha;
    }
    return pack::BlendFactor::One;
}

pack::CoordinateChange lowerUvChange(const UvChange& change) {
    using Kind = pack::CoordinateChangeKind;
    constexpr float kDegreesPerTurn = 360;
    const std::array<float, 6>& n = change.numbers;
    switch (change.kind) {
        case UvChange::Kind::Scale: return {.rowU = {n[0], 0, 0}, .rowV = {0, n[1], 0}};
        case UvChange::Kind::Transform: return {.rowU = {n[0], n[2], n[4]}, .rowV = {n[1], n[3], n[5]}};
        case UvChange::Kind::Scroll: return {Kind::Scroll, pack::ramp(n[0]), pack::ramp(n[1])};
        case UvChange::Kind::Rotate: return {Kind::Rotate, pack::ramp(-n[0] / kDegreesPerTurn)};
        case UvChange::Kind::Stretch: return {Kind::Stretch, lowerWave(change.wave), lowerWave(change.wave)};
        case UvChange::Kind::Turbulence: return {Kind::Turbulence, lowerWave(change.wave)};
    }
    return {};
}

LayerDraft lowerLayer(const Stage& stage, bool mipmaps, pack::Index lightmap, MapImages& images) {
    const bool isLightmap = stage.source == Stage::Source::Lightmap;
    LayerDraft layer = layerOf(isLightmap ? lightmap : pack::kNone, stage.clamped || isLightmap);
    for (const ImageName& image : stage.images) layer.textures.push_back(images.named(image.name, mipmaps));
    layer.framesPerSecond = stage.framesPerSecond;
    layer.coordinateSet = stage.uvSource == UvSource::Lightmap ? pack::kMapLightmapSet : pack::kMapTextureSet;
    if (stage.uvSource == UvSource::Environment) layer.source = pack::CoordinateSource::QuakeEnvironment;
    if (stage.uvSource == UvSource::Vectors) {
        layer.source = pack::CoordinateSource::Position;
        layer.planeU = Vec4(stage.uvVectors[0], 0);
        layer.planeV = Vec4(stage.uvVectors[1], 0);
    }
    for (const UvChange& change : stage.uvChanges) layer.changeList.push_back(lowerUvChange(change));
    return layer;
}

pack::ColourSource sourceOf(Generator generator) {
    switch (generator) {
        case Generator::Vertex:
        case Generator::ExactVertex: return pack::ColourSource::Vertex;
        case Generator::OneMinusVertex: return pack::ColourSource::OneMinusVertex;
        case Generator::Specular: return pack::ColourSource::QuakeSpecular;
        default: return pack::ColourSource::One;
    }
}

// The world is an entity whose colour, and whose light, are zero.
Vec4 tintOf(Generator generator, const Vec4& constant) {
    if (generator == Generator::Constant) return glm::clamp(constant, 0.0F, 1.0F);
    return Vec4(generator == Generator::Entity || generator == Generator::Diffuse ? 0 : 1);
}

void lowerColours(const Stage& stage, PassDraft& pass) {
    pass.colourSource = sourceOf(stage.colour);
    pass.alphaSource = stage.alpha == Generator::Portal ? pack::ColourSource::Distance : sourceOf(stage.alpha);
    pass.fadeDistance = stage.portalRange;
    pass.tint = Vec4(Vec3(tintOf(stage.colour, stage.constant)), tintOf(stage.alpha, stage.constant).w);
    if (stage.colour == Generator::Wave) pass.colourWave = lowerWave(stage.colourWave);
    if (stage.alpha == Generator::Wave) pass.alphaWave = lowerWave(stage.alphaWave);
}

void lowerAlphaTest(AlphaTest test, PassDraft& pass) {
    if (test == AlphaTest::None) return;
    pass.alphaTest = test == AlphaTest::AboveZero   ? pack::Comparison::Greater
                     : test == AlphaTest::BelowHalf ? pack::Comparison::Less
                                                    : pack::Comparison::GreaterEqual;
    pass.alphaReference = test == AlphaTest::AboveZero ? 0 : 0.5F;
}

}  // namespace

pack::Wave lowerWave(const Wave& wave) {
    using Form = pack::WaveForm;
    // By WaveShape.
    constexpr std::array kForms{Form::Sine,     Form::Triangle,        Form::Square,
                                Form::Sawtooth, Form::InverseSawtooth, Form::Noise};
    return {wave.base, kForms[static_cast<size_t>(wave.shape)], wave.amplitude, wave.phase, wave.frequency};
}

LayerDraft layerOf(pack::Index texture, bool clamped) {
    LayerDraft layer;
    if (texture != pack::kNone) layer.textures = {texture};
    layer.sampler.mip = pack::MipFilter::Linear;
    if (clamped) layer.sampler.addressU = layer.sampler.addressV = pack::AddressMode::Clamp;
    return layer;
}

PassDraft plainPass(const Shader& shader, Blend blend) {
    PassDraft pass;
    pass.lighting.enabled = false;
    pass.colourSource = pass.alphaSource = pack::ColourSource::One;
    pass.raster.colourBlend = pass.raster.alphaBlend = {lowerFactor(blend.source), lowerFactor(blend.destination)};
    pass.raster.culling = shader.cull == Cull::ShowFront  ? pack::Culling::Clockwise
                          : shader.cull == Cull::ShowBack ? pack::Culling::Anticlockwise
                                                          : pack::Culling::None;
    if (shader.polygonOffset) {
        pass.raster.depthBias = 2;
        pass.raster.slopeBias = 1;
    }
    return pass;
}

PassDraft lowerStage(const Stage& stage, const Shader& shader, pack::Index lightmap, MapImages& images) {
    PassDraft pass = plainPass(shader, stage.blend);
    pass.raster.depthWrite = stage.depthWrite;
    if (stage.depthEqual) pass.raster.depthComparison = pack::Comparison::Equal;
    lowerColours(stage, pass);
    lowerAlphaTest(stage.alphaTest, pass);
    pass.layerList = {lowerLayer(stage, shader.mipmaps, lightmap, images)};
    return pass;
}

}  // namespace ogrecook::quake3
