#include "runtime/frame/pipeline.h"

namespace ogrecook::runtime {

std::vector<Attribute> attributesOf(const Pipeline& pipeline) {
    constexpr Attribute kPair{AttributeFormat::Float2, sizeof(glm::vec2), sizeof(glm::vec2)};
    constexpr Attribute kTriple{AttributeFormat::Float3, sizeof(glm::vec3), sizeof(glm::vec3)};
    constexpr Attribute kColour{AttributeFormat::Rgba8, sizeof(pack::Rgba8), sizeof(pack::Rgba8)};
    constexpr Attribute kOneColour{AttributeFormat::Rgba8, sizeof(pack::Rgba8), 0};

    const ShaderFeatures& shader = pipeline.shader;
    std::vector<Attribute> attributes{kTriple, pipeline.oneColour ? kOneColour : kColour};
    if (shader.specular) attributes.push_back(kColour);
    for (std::uint32_t layer = 0; layer < shader.layerCount; ++layer) {
        const std::uint32_t width = shader.layers[layer].coordinateWidth;
        if (width > 0) attributes.push_back(width == 2 ? kPair : kTriple);
    }
    return attributes;
}

std::uint32_t textureCountOf(const ShaderFeatures& shader) {
    std::uint32_t count = 0;
    for (const LayerFeatures& layer : shader.layers) count += layer.textured ? 1 : 0;
    return count;
}

bool blends(const pack::RasterState& raster) {
    return raster.colourBlend != pack::Blend{} || raster.alphaBlend != pack::Blend{};
}

}  // namespace ogrecook::runtime
