#pragma once

#include <map>

#include "runtime/vulkan/context.h"

namespace ogrecook::runtime::vulkan {

inline constexpr VkFormat kColourFormat = VK_FORMAT_R8G8B8A8_UNORM;
inline constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

// The one render pass, and the pipelines and layouts for it, each made on first use.
class Pipelines {
public:
    explicit Pipelines(const Context& vk);

    // Clears colour and depth, and leaves the colour ready to be copied.
    [[nodiscard]] VkRenderPass renderPass() const { return renderPass_; }
    [[nodiscard]] VkDescriptorSetLayout constantsLayout() const { return constantsLayout_; }

    struct Layout {
        Owned<VkDescriptorSetLayout> textures;
        Owned<VkPipelineLayout> pipeline;
    };
    const Layout& layoutFor(std::uint32_t textureCount);
    VkPipeline pipelineFor(const Pipeline& pipeline);

private:
    Owned<VkPipeline> makePipeline(const Pipeline& pipeline);

    const Context& vk_;
    Owned<VkRenderPass> renderPass_;
    Owned<VkDescriptorSetLayout> constantsLayout_;
    std::map<std::uint32_t, Layout> layouts_;
    std::map<Pipeline, Owned<VkPipeline>, ByBytes> pipelines_;
};

}  // namespace ogrecook::runtime::vulkan
