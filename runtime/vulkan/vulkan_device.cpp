#include "runtime/vulkan/vulkan_device.h"

#include <optional>
#include <utility>

#include "runtime/vulkan/pipelines.h"
#include "runtime/vulkan/textures.h"

namespace ogrecook::runtime::vulkan {
namespace {

constexpr VkBufferUsageFlags kGeometryUsage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
constexpr VkClearValue kFarthestDepth{.depthStencil = {0, 0}};

VkClearValue clearValueOf(const glm::vec4& colour) { return {.color = {{colour.r, colour.g, colour.b, colour.a}}}; }

struct Target {
    VkExtent2D size{};
    DeviceImage colour;
    DeviceImage depth;
    Owned<VkFramebuffer> framebuffer;
};

struct Descriptors {
    Owned<VkDescriptorPool> pool;
    VkDescriptorSet constants = VK_NULL_HANDLE;
    std::vector<VkDescriptorSet> textures;  // by the frame's texture set
};

class VulkanDevice final : public Device {
public:
    explicit VulkanDevice(DeviceKind kind) : vk_(kind) {}

    DeviceDescription describe() const override { return vk_.description(); }

    Image draw(const Frame& frame) override {
        const bool samePack = std::exchange(packIdentity_, std::nullopt) == frame.pack->identity();
        vk_.begin();
        resize(frame);
        if (!samePack) loadGeometry(*frame.pack);
        textures_.load(frame);
        vk_.reserve(buffer(Buffer::Dynamic), std::max<std::size_t>(frame.dynamicSize, kConstantsBytes),
                    kGeometryUsage | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        copyUploads(frame, buffer(Buffer::Dynamic).bytes);
        const Descriptors descriptors = describeResources(frame);

        const std::array clearValues{clearValueOf(frame.background), kFarthestDepth};
        const VkRenderPassBeginInfo pass{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         .renderPass = pipelines_.renderPass(),
                                         .framebuffer = target_.framebuffer,
                                         .renderArea = {{}, target_.size},
                                         .clearValueCount = clearValues.size(),
                                         .pClearValues = clearValues.data()};
        vk_->cmdBeginRenderPass(vk_.commands(), &pass, VK_SUBPASS_CONTENTS_INLINE);
        for (const FrameViewport& viewport : frame.viewports) {
            enter(viewport);
            recordDraws(frame, viewport.draws, descriptors);
        }
        vk_->cmdEndRenderPass(vk_.commands());
        recordReadBack();
        vk_.submitAndWait();
        packIdentity_ = frame.pack->identity();
        return opaquePicture(frame, pixels_.bytes, frame.width * kRgbaBytes);
    }

private:
    MappedBuffer& buffer(Buffer which) { return buffers_[static_cast<std::size_t>(which)]; }

    void resize(const Frame& frame) {
        if (target_.size.width == frame.width && target_.size.height == frame.height) return;
        target_ = {};
        target_.colour =
            vk_.makeImage({kColourFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                           frame.width, frame.height});
        target_.depth =
            vk_.makeImage({kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, frame.width, frame.height});
        const std::array<VkImageView, 2> views{target_.colour.view, target_.depth.view};
        target_.framebuffer = vk_.make(vk_->createFramebuffer, vk_->destroyFramebuffer,
                                       {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                        .renderPass = pipelines_.renderPass(),
                                        .attachmentCount = views.size(),
                                        .pAttachments = views.data(),
                                        .width = frame.width,
                                        .height = frame.height,
                                        .layers = 1});
        vk_.reserve(pixels_, std::size_t{frame.width} * frame.height * kRgbaBytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
        target_.size = {frame.width, frame.height};
    }

    void loadGeometry(const pack::Pack& pack) {
        const ByteSpan geometry = pack.heap(pack::Heap::Geometry);
        textures_.forget();
        vk_.reserve(buffer(Buffer::Static), geometry.size(), kGeometryUsage);
        std::copy(geometry.begin(), geometry.end(), buffer(Buffer::Static).bytes);
    }

    VkDescriptorSet allocateSet(VkDescriptorPool pool, VkDescriptorSetLayout layout) const {
        const VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                               &layout};
        VkDescriptorSet set = VK_NULL_HANDLE;
        check(vk_->allocateDescriptorSets(vk_.device(), &info, &set), "hold the scene");
        return set;
    }

    void writeDescriptor(VkDescriptorSet set, std::uint32_t binding, const VkDescriptorImageInfo* image,
                         const VkDescriptorBufferInfo* range) const {
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = set,
                                         .dstBinding = binding,
                                         .descriptorCount = 1,
                                         .descriptorType = image != nullptr ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
                                                                            : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                         .pImageInfo = image,
                                         .pBufferInfo = range};
        vk_->updateDescriptorSets(vk_.device(), 1, &write, 0, nullptr);
    }

    Descriptors describeResources(const Frame& frame) {
        const auto setCount = static_cast<std::uint32_t>(frame.textureSets.size() + 1);
        const std::array<VkDescriptorPoolSize, 2> sizes{
            {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 2},
             {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, setCount * pack::kMaxLayers}}};
        Descriptors descriptors{vk_.make(vk_->createDescriptorPool, vk_->destroyDescriptorPool,
                                         {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = setCount,
                                          .poolSizeCount = sizes.size(),
                                          .pPoolSizes = sizes.data()})};
        descriptors.constants = allocateSet(descriptors.pool, pipelines_.constantsLayout());
        const VkDescriptorBufferInfo constants{buffer(Buffer::Dynamic).handle, 0, kConstantsBytes};
        for (const std::uint32_t stage : {0, 1}) writeDescriptor(descriptors.constants, stage, nullptr, &constants);
        for (const TextureSet& set : frame.textureSets) {
            descriptors.textures.push_back(allocateSet(descriptors.pool, pipelines_.layoutFor(set.count).textures));
            for (std::uint32_t slot = 0; slot < set.count; ++slot) {
                const VkDescriptorImageInfo image = textures_.descriptorOf(set.slots[slot]);
                writeDescriptor(descriptors.textures.back(), slot, &image, nullptr);
            }
        }
        return descriptors;
    }

    void enter(const FrameViewport& viewport) const {
        const PixelRectangle& pixels = viewport.pixels;
        const VkClearRect area{{{static_cast<std::int32_t>(pixels.left), static_cast<std::int32_t>(pixels.top)},
                                {pixels.width, pixels.height}},
                               0,
                               1};
        // A negative height turns clip Y upward.
        const VkViewport flipped{static_cast<float>(pixels.left),
                                 static_cast<float>(pixels.top + pixels.height),
                                 static_cast<float>(pixels.width),
                                 -static_cast<float>(pixels.height),
                                 0,
                                 1};
        vk_->cmdSetViewport(vk_.commands(), 0, 1, &flipped);
        vk_->cmdSetScissor(vk_.commands(), 0, 1, &area.rect);
        const VkClearAttachment colour{VK_IMAGE_ASPECT_COLOR_BIT, 0, clearValueOf(viewport.background)};
        const VkClearAttachment depth{VK_IMAGE_ASPECT_DEPTH_BIT, 0, kFarthestDepth};
        if (viewport.clearsColour) vk_->cmdClearAttachments(vk_.commands(), 1, &colour, 1, &area);
        if (viewport.clearsDepth) vk_->cmdClearAttachments(vk_.commands(), 1, &depth, 1, &area);
    }

    void recordDraws(const Frame& frame, std::span<const Draw> draws, const Descriptors& descriptors) {
        VkCommandBuffer commands = vk_.commands();
        const Draw* previous = nullptr;
        for (const Draw& draw : draws) {
            if (previous == nullptr || draw.pipeline != previous->pipeline)
                vk_->cmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                     pipelines_.pipelineFor(frame.pipelines[draw.pipeline]));
            const std::array sets{descriptors.constants, descriptors.textures[draw.textureSet]};
            const std::uint32_t setCount =
                previous != nullptr && draw.textureSet == previous->textureSet ? 1 : sets.size();
            const std::array constants{static_cast<std::uint32_t>(draw.constants[0]),
                                       static_cast<std::uint32_t>(draw.constants[1])};
            vk_->cmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                       pipelines_.layoutFor(frame.textureSets[draw.textureSet].count).pipeline, 0,
                                       setCount, sets.data(), constants.size(), constants.data());
            previous = &draw;

            std::array<VkBuffer, kMaxAttributes> streams{};
            std::array<VkDeviceSize, kMaxAttributes> offsets{};
            std::uint32_t count = 0;
            for (; count < kMaxAttributes && draw.streams[count].size > 0; ++count) {
                streams[count] = buffer(draw.streams[count].buffer).handle;
                offsets[count] = draw.streams[count].offset;
            }
            vk_->cmdBindVertexBuffers(commands, 0, count, streams.data(), offsets.data());
            vk_->cmdBindIndexBuffer(commands, buffer(draw.indices.buffer).handle, draw.indices.offset,
                                    VK_INDEX_TYPE_UINT32);
            vk_->cmdDrawIndexed(commands, draw.indexCount(), 1, 0, 0, 0);
        }
    }

    void recordReadBack() const {
        const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {target_.size.width, target_.size.height, 1}};
        vk_->cmdCopyImageToBuffer(vk_.commands(), target_.colour.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                  pixels_.handle, 1, &copy);
        const VkMemoryBarrier toHost{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
        vk_->cmdPipelineBarrier(vk_.commands(), VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                                &toHost, 0, nullptr, 0, nullptr);
    }

    Context vk_;
    Pipelines pipelines_{vk_};
    Textures textures_{vk_};
    Target target_;
    MappedBuffer pixels_;
    std::array<MappedBuffer, 2> buffers_;        // by Buffer
    std::optional<std::uint64_t> packIdentity_;  // unset by a frame that failed, which may have left uploads half done
};

}  // namespace

std::unique_ptr<Device> openDevice(DeviceKind kind) { return std::make_unique<VulkanDevice>(kind); }

}  // namespace ogrecook::runtime::vulkan
