#include "converters/quake3/lower_shader.h"

#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "converters/quake3/lower_stage.h"
#include "formats/pack/worlds.h"

namespace ogrecook::quake3 {
namespace {

// What the game makes of a name that has an image and no script.
Shader shaderOfImage(const Look& look, const Surroundings& surroundings) {
    Stage image{.source = Stage::Source::Images, .images = {{look.name}}};
    if (surroundings.lightmap == pack::kNone) {
        if (!surroundings.fullBright) image.colour = Generator::ExactVertex;
        return {.stages = {image}};
    }
    return {.stages = {image, {.source = Stage::Source::Lightmap, .blend = kFilter, .uvSource = UvSource::Lightmap}}};
}

std::span<const Stage> drawnStages(const Shader& shader) {
    return {shader.stages.begin(), std::ranges::find(shader.stages, Stage::Source::None, &Stage::source)};
}

float orderOf(const Shader& shader) {
    if (shader.sky) return sort::kSky;
    if (shader.stages.empty()) return sort::kFog;
    if (shader.sort) return *shader.sort;
    if (shader.polygonOffset) return sort::kDecal;
    if (shader.stages[0].blend == kReplace) return sort::kOpaque;
    return shader.stages[0].depthWrite ? sort::kSeeThrough : sort::kBlended;
}

bool multiplies(Blend blend) { return blend == kFilter || blend == Blend{Factor::Zero, Factor::SourceColour}; }

// How the second stage joins the first as a layer of one pass, if it does. The game joins such a pair too, and then
// applies their colour once rather than twice.
std::optional<pack::CombineOperation> joiningOf(const Stage& first, const Stage& second) {
    if (first.alphaTest != second.alphaTest || first.depthEqual != second.depthEqual || first.colour != second.colour ||
        first.alpha != second.alpha || first.colourWave != second.colourWave || first.alphaWave != second.alphaWave) {
        return std::nullopt;
    }
    if (multiplies(second.blend) && (first.blend == kReplace || multiplies(first.blend))) {
        return pack::CombineOperation::Modulate;
    }
    if (second.blend == kAdd && first.colour == Generator::Identity &&
        (first.blend == kReplace || first.blend == kAdd)) {
        return pack::CombineOperation::Add;
    }
    return std::nullopt;
}

LayerDraft fogLayer(MapImages& images, bool dimsColour, bool dimsAlpha) {
    LayerDraft layer = layerOf(images.fogTable(), true);
    layer.coordinateSet = pack::kMapFogSet;
    if (!dimsColour) layer.colour.operation = pack::CombineOperation::Second;
    if (!dimsAlpha) layer.alpha.operation = pack::CombineOperation::Second;
    return layer;
}

// A see-through surface cannot be painted over with fog, so it fades toward whatever leaves the picture as it is.
void fadeInFog(Blend blend, MapImages& images, PassDraft& pass) {
    const bool premultiplied = blend == Blend{Factor::One, Factor::OneMinusSourceAlpha};
    const bool colour = premultiplied || blend == kAdd || blend == Blend{Factor::Zero, Factor::OneMinusSourceColour};
    const bool alpha = premultiplied || blend == kAlphaBlend;
    if (colour || alpha) pass.layerList.push_back(fogLayer(images, colour, alpha));
}

PassDraft fogPass(const Shader& shader, const FogParameters& fog, bool opaque, MapImages& images) {
    PassDraft pass = plainPass(shader, {Factor::OneMinusSourceAlpha, Factor::SourceAlpha});
    pass.tint = Vec4(glm::clamp(fog.colour, 0.0F, 1.0F), 1);
    pass.raster.depthWrite = false;
    if (opaque) pass.raster.depthComparison = pack::Comparison::Equal;
    pass.layerList = {fogLayer(images, false, true)};
    return pass;
}

pack::Deform lowerDeform(const Deform& deform) {
    using Kind = pack::DeformKind;
    const Vec3 numbers = deform.numbers;
    switch (deform.kind) {
        case Deform::Kind::Wave: {
            // A wave that stands still lifts all vertices alike.
            constexpr float kShortestWavelength = 0.01F;
            const float wavelength = numbers.x != 0 ? numbers.x : kShortestWavelength;
            return {Kind::Wave, lowerWave(deform.wave), {deform.wave.frequency != 0 ? 1 / wavelength : 0, 0, 0}};
        }
        case Deform::Kind::Normal: return {Kind::Normal, {.amplitude = numbers.x, .frequency = numbers.y}};
        case Deform::Kind::Bulge: return {Kind::Bulge, {}, numbers};
        case Deform::Kind::Move: return {Kind::Move, lowerWave(deform.wave), numbers};
        case Deform::Kind::Sprite: return {Kind::Sprite};
        case Deform::Kind::AxialSprite: return {Kind::AxialSprite};
    }
    return {};
}

MaterialDraft lowerShader(const Shader& shader, const Surroundings& surroundings, MapImages& images) {
    MaterialDraft material;
    material.order = orderOf(shader);
    for (const Deform& deform : shader.deforms) material.deformList.push_back(lowerDeform(deform));

    const std::span<const Stage> stages = drawnStages(shader);
    const bool joined = stages.size() > 1 && joiningOf(stages[0], stages[1]);
    for (size_t i = 0; i < stages.size(); ++i) {
        if (joined && i == 1) continue;
        PassDraft& pass = material.passList.emplace_back(lowerStage(stages[i], shader, surroundings.lightmap, images));
        if (joined && i == 0) {
            pass.layerList.push_back(lowerStage(stages[1], shader, surroundings.lightmap, images).layerList.front());
            pass.layerList.back().colour.operation = *joiningOf(stages[0], stages[1]);
        }
        if (surroundings.fog != nullptr && stages[0].blend != kReplace) fadeInFog(stages[i].blend, images, pass);
    }
    const bool opaque = material.order <= sort::kOpaque;
    const bool bareSky = shader.sky && stages.empty();
    if (surroundings.fog != nullptr && (opaque || shader.isFogVolume) && !bareSky) {
        material.passList.push_back(fogPass(shader, *surroundings.fog, opaque, images));
    }
    return material;
}

}  // namespace

MaterialDraft lowerLook(const Look& look, const Surroundings& surroundings, MapImages& images) {
    if (look.kind == Look::Kind::Script) return lowerShader(*look.shader, surroundings, images);
    if (look.kind == Look::Kind::Image) return lowerShader(shaderOfImage(look, surroundings), surroundings, images);
    MaterialDraft material = lowerShader({.stages = {{.source = Stage::Source::White}}}, surroundings, images);
    material.passList.front().layerList.front().textures = {images.placeholder()};
    return material;
}

MaterialDraft skyBoxMaterial(pack::Index texture) {
    MaterialDraft material;
    material.order = sort::kSky;
    PassDraft& pass = material.passList.emplace_back(plainPass({}, kReplace));
    pass.raster.depthWrite = false;
    pass.layerList = {layerOf(texture, true)};
    return material;
}

bool needsOwnLightmap(const Shader& shader) {
    return std::ranges::any_of(drawnStages(shader), [](const Stage& stage) {
        const bool isLightmap = stage.source == Stage::Source::Lightmap;
        return isLightmap != (stage.uvSource == UvSource::Lightmap) || (isLightmap && !stage.uvChanges.empty());
    });
}

float reachOfDeforms(const Shader& shader, float diagonal) {
    float reach = 0;
    for (const Deform& deform : shader.deforms) {
        const float peak = std::abs(deform.wave.base) + std::abs(deform.wave.amplitude);
        switch (deform.kind) {
            case Deform::Kind::Wave: reach += peak; break;
            case Deform::Kind::Normal: break;
            case Deform::Kind::Bulge: reach += std::abs(deform.numbers.y); break;
            case Deform::Kind::Move: reach += peak * glm::length(deform.numbers); break;
            case Deform::Kind::Sprite:
            case Deform::Kind::AxialSprite: reach += diagonal / 2; break;
        }
    }
    return std::min(reach, kMaxCoordinate);
}

}  // namespace ogrecook::quake3
