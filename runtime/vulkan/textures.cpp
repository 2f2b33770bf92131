#include "runtime/vulkan/textures.h"

#include <utility>

#include "formats/base/diagnostic.h"
#include "formats/pack/texture_layout.h"

namespace ogrecook::runtime::vulkan {
namespace {

constexpr std::array kTexelFormats{VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_BC1_RGBA_UNORM_BLOCK, VK_FORMAT_BC3_UNORM_BLOCK};
constexpr std::array kAddressModes{VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
                                   VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
constexpr std::array kFilters{VK_FILTER_NEAREST, VK_FILTER_LINEAR};

struct ImageUse {
    VkImageLayout layout;
    VkPipelineStageFlags stage;
    VkAccessFlags access;
};
constexpr ImageUse kUnused{VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0};
constexpr ImageUse kFilled{VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                           VK_ACCESS_TRANSFER_WRITE_BIT};
constexpr ImageUse kSampled{VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                            VK_ACCESS_SHADER_READ_BIT};

void changeUse(const Context& vk, VkImage image, const ImageUse& from, const ImageUse& to) {
    const VkImageMemoryBarrier barrier{
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        nullptr,
        from.access,
        to.access,
        from.layout,
        to.layout,
        VK_QUEUE_FAMILY_IGNORED,
        VK_QUEUE_FAMILY_IGNORED,
        image,
        {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
    vk->cmdPipelineBarrier(vk.commands(), from.stage, to.stage, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

Owned<VkSampler> makeSampler(const Context& vk, const pack::Sampler& sampler) {
    // Vulkan's way to stay on the first level, and still tell minifying from magnifying.
    constexpr float kFirstLevelOnly = 0.25F;
    return vk.make(
        vk->createSampler, vk->destroySampler,
        {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
         .magFilter = translate(kFilters, sampler.magnify),
         .minFilter = translate(kFilters, sampler.minify),
         .mipmapMode =
             sampler.mip == pack::MipFilter::Linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
         .addressModeU = translate(kAddressModes, sampler.addressU),
         .addressModeV = translate(kAddressModes, sampler.addressV),
         .mipLodBias = std::clamp(sampler.mipBias, -vk.limits().maxSamplerLodBias, vk.limits().maxSamplerLodBias),
         .anisotropyEnable = sampler.anisotropy > 1 ? vk.features().samplerAnisotropy : VK_FALSE,
         .maxAnisotropy = static_cast<float>(sampler.anisotropy),
         .maxLod = sampler.mip == pack::MipFilter::None ? kFirstLevelOnly : VK_LOD_CLAMP_NONE});
}

}  // namespace

void Textures::load(const Frame& frame) {
    staged_ = 0;
    for (const pack::Index index : frame.textures) {
        const auto& texture = frame.pack->at<pack::Texture>(index);
        cached(images_, index, [&] { return upload(texture, (*frame.pack)[texture.texels]); });
    }
}

VkDescriptorImageInfo Textures::descriptorOf(const TextureBinding& binding) {
    return {cached(samplers_, binding.sampler, [&] { return makeSampler(vk_, binding.sampler); }),
            images_.at(binding.texture).view, kSampled.layout};
}

DeviceImage Textures::upload(const pack::Texture& texture, ByteSpan texels) {
    if (texture.format != pack::TexelFormat::Rgba8 && vk_.features().textureCompressionBC == VK_FALSE)
        failEnvironment("device/failed", {}, fmt::format("{} lacks block-compressed textures", vk_.description().name),
                        "use --device software");
    DeviceImage image = vk_.makeImage({translate(kTexelFormats, texture.format),
                                       VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, texture.width,
                                       texture.height, texture.levels, texture.faces});
    changeUse(vk_, image.handle, kUnused, kFilled);
    for (std::uint32_t face = 0; face < texture.faces; ++face) {
        for (std::uint32_t level = 0; level < texture.levels; ++level) {
            const pack::Surface surface = pack::surfaceOf(texture, face, level);
            const VkBufferImageCopy copy{.bufferOffset = stage(texels.subspan(surface.offset, surface.size())),
                                         .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, face, 1},
                                         .imageExtent = {surface.width, surface.height, 1}};
            vk_->cmdCopyBufferToImage(vk_.commands(), staging_.handle, image.handle, kFilled.layout, 1, &copy);
        }
    }
    changeUse(vk_, image.handle, kFilled, kSampled);
    return image;
}

std::size_t Textures::stage(ByteSpan bytes) {
    constexpr std::size_t kLargestBlock = 16;
    if (staged_ > 0 && staged_ + bytes.size() > staging_.size) {
        vk_.submitAndWait();
        vk_.begin();
        staged_ = 0;
    }
    vk_.reserve(staging_, std::max(bytes.size(), kStagingBytes), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    std::memcpy(staging_.bytes + staged_, bytes.data(), bytes.size());
    return std::exchange(staged_, staged_ + pack::roundUp(bytes.size(), kLargestBlock));
}

}  // namespace ogrecook::runtime::vulkan
