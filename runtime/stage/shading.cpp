#include "runtime/stage/shading.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <numbers>
#include <optional>

#include "runtime/stage/colours.h"
#include "runtime/stage/coordinates.h"
#include "runtime/stage/deform.h"
#include "runtime/stage/primitives.h"
#include "runtime/stage/sieve.h"
#include "runtime/stage/wave.h"

namespace ogrecook::runtime {
namespace {

using pack::Comparison;

constexpr std::array<pack::Rgba8, 1> kWhiteVertex{};

// For depth that falls with distance.
Comparison mirrored(Comparison comparison) {
    switch (comparison) {
        case Comparison::Less: return Comparison::Greater;
        case Comparison::LessEqual: return Comparison::GreaterEqual;
        case Comparison::Greater: return Comparison::Less;
        case Comparison::GreaterEqual: return Comparison::LessEqual;
        default: return comparison;
    }
}

pack::Culling flipped(pack::Culling culling) {
    if (culling == pack::Culling::None) return culling;
    return culling == pack::Culling::Clockwise ? pack::Culling::Anticlockwise : pack::Culling::Clockwise;
}

// Direct3D allows only factors of alpha for alpha; these give the same values.
pack::BlendFactor forAlpha(pack::BlendFactor factor) {
    using enum pack::BlendFactor;
    switch (factor) {
        case SourceColour: return SourceAlpha;
        case OneMinusSourceColour: return OneMinusSourceAlpha;
        case DestinationColour: return DestinationAlpha;
        case OneMinusDestinationColour: return OneMinusDestinationAlpha;
        case SourceAlphaSaturate: return One;
        default: return factor;
    }
}

glm::vec4 fogCurveOf(const pack::Fog& fog) {
    constexpr float kLog2E = std::numbers::log2e_v<float>;
    if (fog.mode == pack::FogMode::Linear) {
        const float scale = fog.end != fog.start ? 1 / (fog.end - fog.start) : 1;
        return {-scale, fog.end * scale, 0, 0};
    }
    return {-kLog2E * (fog.mode == pack::FogMode::Exponential ? fog.density : fog.density * fog.density), 0, 0, 0};
}

pack::Index textureAt(std::span<const pack::Index> frames, float framesPerSecond, double time) {
    // A time that falls on a change shows the new frame, however its factors were rounded.
    constexpr double kRounding = 1e-5;
    const auto count = static_cast<double>(frames.size());
    const double step = std::fmod(std::floor(time * framesPerSecond + kRounding), count);
    return frames[std::isfinite(step) ? static_cast<std::size_t>(step < 0 ? step + count : step) : 0];
}

// Settings that make no difference are made alike, since each sampler may cost a software device a compilation.
pack::Sampler deviceSampler(pack::Sampler sampler, const pack::Texture& texture) {
    constexpr std::uint32_t kMaxAnisotropy = 16;
    constexpr float kMaxMipBias = 15;
    for (pack::AddressMode* mode : {&sampler.addressU, &sampler.addressV}) {
        if (*mode == pack::AddressMode::Border || texture.faces > 1) *mode = pack::AddressMode::Clamp;
    }
    if (texture.levels == 1) sampler.mip = pack::MipFilter::None;
    const bool smooth = sampler.minify == pack::Filter::Linear && sampler.magnify == pack::Filter::Linear &&
                        sampler.mip == pack::MipFilter::Linear;
    sampler.anisotropy = smooth ? std::clamp(sampler.anisotropy, 1U, kMaxAnisotropy) : 1;
    sampler.mipBias = std::clamp(sampler.mipBias, -kMaxMipBias, kMaxMipBias);
    return sampler;
}

class ItemShader {
public:
    ItemShader(const Item& item, const Surroundings& surroundings)
        : item_(item),
          pack_(surroundings.pack),
          surroundings_(surroundings),
          time_(surroundings.moment.time),
          memory_(*surroundings.moment.memory),
          objectToView_(item.transform),
          viewToClip_(surroundings.view.viewToClip) {
        const View& view = surroundings.view;
        if (item.space == Space::World || item.space == Space::Sky) objectToView_ = view.worldToView * item.transform;
        if (item.space == Space::Sky) viewToClip_[2][2] = viewToClip_[3][2] = 0;
        if (item.space == Space::Screen) viewToClip_ = {{2, 0, 0, 0}, {0, -2, 0, 0}, {0, 0, 0, 0}, {-1, 1, 1, 1}};
    }

    std::vector<ShadedDraw> shade() {
        const auto& material = pack_.at<pack::Material>(item_.material);
        Geometry geometry = item_.geometry;
        geometry.indices =
            geometry.indices.first(geometry.indices.size() - geometry.indices.size() % cornersOf(geometry.primitive));
        if (geometry.indices.empty()) return {};
        if (material.deforms.count > 0)
            geometry = deformed(geometry, pack_[material.deforms], time_, objectToView_, memory_);
        if (item_.sieved && surroundings_.view.culls && material.passes.count == 1)
            geometry = sievedFor(pack_[material.passes].front(), geometry);
        if (!geometry.indices.empty()) addPasses(material, geometry);
        return std::move(draws_);
    }

private:
    Geometry sievedFor(const pack::Pass& pass, const Geometry& geometry) const {
        if (geometry.primitive != pack::Primitive::Triangles || pass.polygonMode != pack::PolygonMode::Solid)
            return geometry;
        return sieved(geometry, viewToClip_ * objectToView_, rasterOf(pass).culling, surroundings_.view.pixels,
                      memory_);
    }

    LightGroup lightsFor(const pack::Material& material) const {
        std::size_t most = 0;
        for (const pack::Pass& pass : pack_[material.passes]) {
            most = std::max(most, std::size_t{pass.lighting.firstLight} + std::max(pass.lighting.maxLights, 1U));
        }
        const glm::vec3 centre = surroundings_.view.worldToView * glm::vec4(item_.centre, 1);
        return lightsReaching(surroundings_.lights, centre, item_.radius, most);
    }

    void addPasses(const pack::Material& material, const Geometry& geometry) {
        // Of a large shared vertex set, only the vertices in use are worked on.
        const bool sparse = geometry.indices.size() < geometry.vertices.positions.size();
        const LightGroup reaching = lightsFor(material);
        std::optional<Geometry> loose;
        for (const pack::Pass& pass : pack_[material.passes]) {
            const bool loosens = pass.flatShading || (sparse && worksOnVertices(pass, geometry.vertices));
            if (loosens && !loose) loose = unwelded(geometry, memory_);
            for (const LightGroup& lights : lightGroupsOf(pass.lighting, reaching))
                addDraw(pass, loosens ? *loose : geometry, lights);
        }
    }

    bool worksOnVertices(const pack::Pass& pass, const Vertices& vertices) const {
        return computesColours(pass, vertices) || std::ranges::any_of(pack_[pass.layers], [&](const auto& layer) {
                   return computesCoordinates(pack_, layer);
               });
    }

    PlacedVertices place(const Vertices& vertices, const pack::Pass& pass) const {
        constexpr float kScaleTolerance = 1e-4F;
        const glm::mat3 linear(objectToView_);
        bool scaled = false;
        for (int axis = 0; axis < 3; ++axis)
            scaled |= std::abs(glm::dot(linear[axis], linear[axis]) - 1) > kScaleTolerance;
        return {vertices, memory_, objectToView_, glm::transpose(glm::inverse(linear)),
                scaled || pass.lighting.normalise};
    }

    void addDraw(const pack::Pass& pass, const Geometry& geometry, const LightGroup& lights) {
        const PlacedVertices placed = place(geometry.vertices, pass);
        ShadedDraw draw{.pipeline = {.raster = rasterOf(pass)}, .indices = geometry.indices, .repeats = pass.repeats};
        streamCount_ = 0;
        draw.streams[streamCount_++] = asBytes(geometry.vertices.positions);
        addColours(draw, pass, placed, geometry.primitive, lights);
        for (const pack::Layer& layer : pack_[pass.layers]) addLayer(draw, layer, placed);

        const bool outlined =
            geometry.primitive != pack::Primitive::Triangles || pass.polygonMode != pack::PolygonMode::Solid;
        if (outlined) outline(draw, pass, geometry, placed);
        setMatrices(outlined ? glm::mat4(1) : objectToView_, pass.raster.depthBias);
        setTintAndFog(draw.pipeline.shader, pass);
        draw.vertexConstants = stored(vertexConstants_, pass.layers.count);
        draw.pixelConstants = stored(pixelConstants_, pass.layers.count);
        if (!draw.indices.empty()) draws_.push_back(draw);
    }

    template <typename Block>
    ByteSpan stored(const Block& block, std::size_t layers) const {
        const auto bytes = memory_.allocate<std::uint8_t>(offsetof(Block, layers) + layers * sizeof(block.layers[0]));
        std::memcpy(bytes.data(), &block, bytes.size());
        return bytes;
    }

    pack::RasterState rasterOf(const pack::Pass& pass) const {
        pack::RasterState raster = pass.raster;
        if (glm::determinant(glm::mat3(item_.transform)) < 0) raster.culling = flipped(raster.culling);
        raster.alphaBlend.source = forAlpha(raster.alphaBlend.source);
        raster.alphaBlend.destination = forAlpha(raster.alphaBlend.destination);
        raster.depthTest = raster.depthTest && !item_.ignoresDepth;
        raster.depthWrite = raster.depthTest && raster.depthWrite;
        raster.depthComparison = raster.depthTest ? mirrored(raster.depthComparison) : Comparison::Always;
        raster.depthBias = 0;
        return raster;
    }

    void addColours(ShadedDraw& draw, const pack::Pass& pass, const PlacedVertices& placed, pack::Primitive primitive,
                    const LightGroup& lights) {
        VertexColours colours = pass.lighting.enabled
                                    ? litColours(placed, pass.lighting, lights, surroundings_.environment.ambient)
                                    : unlitColours(placed, pass);
        if (pass.flatShading)
            colours = {flattened(colours.diffuse, primitive, memory_), flattened(colours.specular, primitive, memory_)};
        draw.pipeline.oneColour = colours.diffuse.empty();
        draw.pipeline.shader.specular = !colours.specular.empty();
        draw.streams[streamCount_++] = colours.diffuse.empty() ? asBytes(kWhiteVertex) : asBytes(colours.diffuse);
        if (!colours.specular.empty()) draw.streams[streamCount_++] = asBytes(colours.specular);
    }

    void addLayer(ShadedDraw& draw, const pack::Layer& layer, const PlacedVertices& placed) {
        const std::uint32_t slot = draw.pipeline.shader.layerCount++;
        LayerFeatures& features = draw.pipeline.shader.layers[slot];
        LayerConstants& values = pixelConstants_.layers[slot];
        features = {.colour = layer.colour, .alpha = layer.alpha};
        values = {layer.manualFirst,
                  layer.manualSecond,
                  {layer.colourFactor, layer.alphaFactor, 0, 0},
                  {},
                  layer.borderColour};
        if (layer.frames.empty()) return;

        const pack::Index index = textureAt(pack_[layer.frames], layer.framesPerSecond, time_);
        const auto& texture = pack_.at<pack::Texture>(index);
        const pack::Sampler sampler = deviceSampler(layer.sampler, texture);
        draw.textures.slots[draw.textures.count++] = {index, sampler};
        features.textured = true;
        features.cube = texture.faces > 1;
        features.borderU = !features.cube && layer.sampler.addressU == pack::AddressMode::Border;
        features.borderV = !features.cube && layer.sampler.addressV == pack::AddressMode::Border;
        if (features.borderU || features.borderV) features.borderMip = sampler.mip;

        const LayerCoordinates coordinates =
            coordinatesOf(pack_, layer, features.cube, placed, surroundings_.view, time_);
        features.coordinateWidth = coordinates.width;
        if (coordinates.width > 0) draw.streams[streamCount_++] = coordinates.values;
        const glm::mat4 rows = glm::transpose(coordinates.matrix);
        vertexConstants_.layers[slot] = {rows[0], rows[1], rows[2]};
        values.size = {texture.width, texture.height, 0, 0};
    }

    void outline(ShadedDraw& draw, const pack::Pass& pass, const Geometry& geometry,
                 const PlacedVertices& placed) const {
        pack::RasterState& raster = draw.pipeline.raster;
        const Outline quads =
            outlineOf(geometry, placed,
                      {pass.polygonMode, raster.culling, pass.pointSize, viewToClip_, surroundings_.view.pixels});
        raster.culling = pack::Culling::None;
        draw.indices = quads.indices;
        draw.streams[0] = asBytes(quads.positions);
        const std::vector<Attribute> attributes = attributesOf(draw.pipeline);
        for (std::size_t index = 1; index < attributes.size(); ++index) {
            if (attributes[index].stride > 0)
                draw.streams[index] = gathered(draw.streams[index], attributes[index].stride, quads.sources, memory_);
        }
    }

    void setMatrices(const glm::mat4& toView, float depthBias) {
        const glm::mat4 rows = glm::transpose(viewToClip_ * toView);
        const float bias =
            item_.space == Space::World || item_.space == Space::View ? depthBias * surroundings_.view.depthStep : 0;
        vertexConstants_.clipRows = {rows[0], rows[1], rows[2] + bias * rows[3], rows[3]};
        vertexConstants_.depthRow = -glm::transpose(toView)[2];
    }

    void setTintAndFog(ShaderFeatures& shader, const pack::Pass& pass) {
        const auto level = [&](const pack::Wave& wave) { return std::clamp(waveAt(wave, time_), 0.0F, 1.0F); };
        const pack::Fog& fog = pass.overridesFog ? pass.fog : surroundings_.environment.fog;
        shader.fog = item_.space == Space::Screen ? pack::FogMode::None : fog.mode;
        shader.alphaTest = pass.alphaTest;
        vertexConstants_.tint =
            item_.tint * pass.tint * glm::vec4(glm::vec3(level(pass.colourWave)), level(pass.alphaWave));
        pixelConstants_.fogColourAndAlphaReference = {fog.colour, pass.alphaReference};
        pixelConstants_.fogCurve = fogCurveOf(fog);
    }

    const Item& item_;
    const pack::Pack& pack_;
    const Surroundings& surroundings_;
    double time_;
    FrameMemory& memory_;
    glm::mat4 objectToView_;
    glm::mat4 viewToClip_;
    std::vector<ShadedDraw> draws_;

    // Of the draw in hand.
    std::size_t streamCount_ = 0;
    VertexConstants vertexConstants_{};
    PixelConstants pixelConstants_{};
};

}  // namespace

std::vector<ShadedDraw> shade(const Item& item, const Surroundings& surroundings) {
    return ItemShader(item, surroundings).shade();
}

}  // namespace ogrecook::runtime
