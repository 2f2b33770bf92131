#pragma once

#include <vector>

#include "formats/base/bytes.h"
#include "formats/pack/material.h"

namespace ogrecook::runtime {

struct LayerFeatures {
    std::uint32_t coordinateWidth = 0;  // floats a vertex: 2 or 3, or 0 where all are zero
    pack::Bool textured = false;        // else the layer samples white
    pack::Bool cube = false;
    pack::Bool borderU = false;  // drawn by the shader: the APIs differ in their border colours
    pack::Bool borderV = false;
    pack::MipFilter borderMip = pack::MipFilter::None;
    pack::Combine colour;
    pack::Combine alpha;
};

// Everything that the shader's code depends on; the rest is in its Constants.
struct ShaderFeatures {
    std::uint32_t layerCount = 0;
    std::array<LayerFeatures, pack::kMaxLayers> layers;
    pack::Bool specular = false;
    pack::FogMode fog = pack::FogMode::None;
    pack::Comparison alphaTest = pack::Comparison::Always;
};

struct Pipeline {
    ShaderFeatures shader;
    pack::RasterState raster;
    pack::Bool oneColour = false;  // the colour stream holds one value, for all vertices
};

// Orders the keys of caches: structs of 32-bit words, which have no padding.
struct ByBytes {
    template <typename Key>
    bool operator()(const Key& left, const Key& right) const {
        static_assert(std::is_trivially_copyable_v<Key> && alignof(Key) == 4);
        return asText(asBytes(std::span(&left, 1))) < asText(asBytes(std::span(&right, 1)));
    }
};

enum class AttributeFormat { Float2, Float3, Rgba8 };

// The vertex streams of a pipeline, in order: the position, the colour, the specular colour if
// there is one, and the coordinates of each layer that has any.
struct Attribute {
    AttributeFormat format = AttributeFormat::Float3;
    std::uint32_t size = 0;
    std::uint32_t stride = 0;
};
inline constexpr std::size_t kMaxAttributes = 3 + pack::kMaxLayers;

std::vector<Attribute> attributesOf(const Pipeline& pipeline);

std::uint32_t textureCountOf(const ShaderFeatures& shader);

bool blends(const pack::RasterState& raster);

// Each stage has a block of constants, of which only the layers in use are stored. The pixel stage's has nothing of the
// object, since a change to it costs a software device a copy of all its state.
struct VertexConstants {
    std::array<glm::vec4, 4> clipRows;  // object space to clip space
    glm::vec4 depthRow;                 // object space to the distance along the view axis
    glm::vec4 tint;
    std::array<std::array<glm::vec4, 3>, pack::kMaxLayers> layers;  // the rows of their coordinates' matrices
};

struct LayerConstants {
    glm::vec4 manualFirst;
    glm::vec4 manualSecond;
    glm::vec4 factors;  // the colour's and the alpha's blend factor, then zeros
    glm::vec4 size;     // the texture's width and height, then zeros
    glm::vec4 borderColour;
};

struct PixelConstants {
    glm::vec4 fogColourAndAlphaReference;
    glm::vec4 fogCurve;  // linear: slope and offset; exponential: the density, scaled for base 2
    std::array<LayerConstants, pack::kMaxLayers> layers;
};

// How much of a buffer is bound for either block.
inline constexpr std::size_t kConstantsBytes = sizeof(PixelConstants);
static_assert(sizeof(VertexConstants) <= kConstantsBytes);

}  // namespace ogrecook::runtime
