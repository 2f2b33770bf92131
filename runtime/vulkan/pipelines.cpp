#include "runtime/vulkan/pipelines.h"

#include "runtime/shader/emit.h"

namespace ogrecook::runtime::vulkan {
namespace {

constexpr std::array kAttributeFormats{VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32_SFLOAT, VK_FORMAT_R8G8B8A8_UNORM};
constexpr std::array kBlendFactors{VK_BLEND_FACTOR_ZERO,
                                   VK_BLEND_FACTOR_ONE,
                                   VK_BLEND_FACTOR_SRC_COLOR,
                                   VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR,
                                   VK_BLEND_FACTOR_DST_COLOR,
                                   VK_BLEND_FACTOR_ONE_MINUS_DST_COLOR,
                                   VK_BLEND_FACTOR_SRC_ALPHA,
                                   VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
                                   VK_BLEND_FACTOR_DST_ALPHA,
                                   VK_BLEND_FACTOR_ONE_MINUS_DST_ALPHA,
                                   VK_BLEND_FACTOR_SRC_ALPHA_SATURATE};
constexpr std::array kBlendOperations{VK_BLEND_OP_ADD, VK_BLEND_OP_SUBTRACT, VK_BLEND_OP_REVERSE_SUBTRACT,
                                      VK_BLEND_OP_MIN, VK_BLEND_OP_MAX};
constexpr std::array kComparisons{VK_COMPARE_OP_NEVER,
                                  VK_COMPARE_OP_LESS,
                                  VK_COMPARE_OP_EQUAL,
                                  VK_COMPARE_OP_LESS_OR_EQUAL,
                                  VK_COMPARE_OP_GREATER,
                                  VK_COMPARE_OP_NOT_EQUAL,
                                  VK_COMPARE_OP_GREATER_OR_EQUAL,
                                  VK_COMPARE_OP_ALWAYS};
constexpr std::array<VkCullModeFlags, 3> kCullModes{VK_CULL_MODE_NONE, VK_CULL_MODE_BACK_BIT, VK_CULL_MODE_FRONT_BIT};

constexpr VkPipelineInputAssemblyStateCreateInfo kTriangleLists{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
constexpr VkPipelineViewportStateCreateInfo kOneViewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
constexpr VkPipelineMultisampleStateCreateInfo kOneSample{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
constexpr std::array kDynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo kDynamicViewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = kDynamicStates.size(),
    .pDynamicStates = kDynamicStates.data()};

Owned<VkRenderPass> makeRenderPass(const Context& vk) {
    const auto attachment = [](VkFormat format, VkAttachmentStoreOp store, VkImageLayout finalLayout) {
        return VkAttachmentDescription{.format = format,
                                       .samples = VK_SAMPLE_COUNT_1_BIT,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .storeOp = store,
                                       .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                       .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                       .finalLayout = finalLayout};
    };
    const VkAttachmentReference colour{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const std::array attachments{
        attachment(kColourFormat, VK_ATTACHMENT_STORE_OP_STORE, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL),
        attachment(kDepthFormat, VK_ATTACHMENT_STORE_OP_DONT_CARE, depth.layout)};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &colour, .pDepthStencilAttachment = &depth};
    const VkSubpassDependency beforeCopy{.srcSubpass = 0,
                                         .dstSubpass = VK_SUBPASS_EXTERNAL,
                                         .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                         .dstStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
                                         .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                         .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT};
    return vk.make(vk->createRenderPass, vk->destroyRenderPass,
                   {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                    .attachmentCount = attachments.size(),
                    .pAttachments = attachments.data(),
                    .subpassCount = 1,
                    .pSubpasses = &subpass,
                    .dependencyCount = 1,
                    .pDependencies = &beforeCopy});
}

// A binding for each of the stages listed.
Owned<VkDescriptorSetLayout> makeSetLayout(const Context& vk, VkDescriptorType type,
                                           const std::vector<VkShaderStageFlagBits>& stages) {
    const auto count = static_cast<std::uint32_t>(stages.size());
    std::vector<VkDescriptorSetLayoutBinding> bindings(count);
    for (std::uint32_t binding = 0; binding < count; ++binding) bindings[binding] = {binding, type, 1, stages[binding]};
    return vk.make(vk->createDescriptorSetLayout, vk->destroyDescriptorSetLayout,
                   {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                    .bindingCount = count,
                    .pBindings = bindings.data()});
}

Owned<VkShaderModule> makeModule(const Context& vk, const shader::Code& code) {
    const std::vector<std::uint32_t> words = shader::toSpirv(code);
    return vk.make(vk->createShaderModule, vk->destroyShaderModule,
                   {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                    .codeSize = asBytes(words).size(),
                    .pCode = words.data()});
}

VkPipelineShaderStageCreateInfo stageOf(VkShaderStageFlagBits stage, VkShaderModule module) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = module,
            .pName = "main"};
}

VkPipelineColorBlendAttachmentState blendingOf(const pack::RasterState& raster) {
    return {blends(raster) ? VK_TRUE : VK_FALSE,
            translate(kBlendFactors, raster.colourBlend.source),
            translate(kBlendFactors, raster.colourBlend.destination),
            translate(kBlendOperations, raster.colourBlend.operation),
            translate(kBlendFactors, raster.alphaBlend.source),
            translate(kBlendFactors, raster.alphaBlend.destination),
            translate(kBlendOperations, raster.alphaBlend.operation),
            raster.writeMask};
}

VkPipelineRasterizationStateCreateInfo rasterisationOf(const pack::RasterState& raster) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .cullMode = translate(kCullModes, raster.culling),
            .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
            .depthBiasEnable = raster.slopeBias != 0 ? VK_TRUE : VK_FALSE,
            .depthBiasSlopeFactor = raster.slopeBias,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depthOf(const pack::RasterState& raster) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = raster.depthTest ? VK_TRUE : VK_FALSE,
            .depthWriteEnable = raster.depthWrite ? VK_TRUE : VK_FALSE,
            .depthCompareOp = translate(kComparisons, raster.depthComparison)};
}

}  // namespace

Pipelines::Pipelines(const Context& vk)
    : vk_(vk),
      renderPass_(makeRenderPass(vk)),
      constantsLayout_(makeSetLayout(vk, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                     {VK_SHADER_STAGE_VERTEX_BIT, VK_SHADER_STAGE_FRAGMENT_BIT})) {}

const Pipelines::Layout& Pipelines::layoutFor(std::uint32_t textureCount) {
    return cached(layouts_, textureCount, [&] {
        Layout layout{makeSetLayout(vk_, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                    std::vector(textureCount, VK_SHADER_STAGE_FRAGMENT_BIT))};
        const std::array<VkDescriptorSetLayout, 2> sets{constantsLayout_, layout.textures};
        layout.pipeline = vk_.make(vk_->createPipelineLayout, vk_->destroyPipelineLayout,
                                   {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                    .setLayoutCount = sets.size(),
                                    .pSetLayouts = sets.data()});
        return layout;
    });
}

VkPipeline Pipelines::pipelineFor(const Pipeline& pipeline) {
    return cached(pipelines_, pipeline, [&] { return makePipeline(pipeline); });
}

Owned<VkPipeline> Pipelines::makePipeline(const Pipeline& pipeline) {
    const shader::Program program = shader::programFor(pipeline.shader);
    const Owned<VkShaderModule> vertex = makeModule(vk_, program.vertex);
    const Owned<VkShaderModule> pixel = makeModule(vk_, program.pixel);
    const std::array stages{stageOf(VK_SHADER_STAGE_VERTEX_BIT, vertex), stageOf(VK_SHADER_STAGE_FRAGMENT_BIT, pixel)};

    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
    std::uint32_t count = 0;
    for (const Attribute& attribute : attributesOf(pipeline)) {
        bindings.push_back({count, attribute.stride});
        attributes.push_back({count, count, translate(kAttributeFormats, attribute.format)});
        ++count;
    }
    const VkPipelineVertexInputStateCreateInfo input{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                     nullptr,
                                                     0,
                                                     count,
                                                     bindings.data(),
                                                     count,
                                                     attributes.data()};
    const auto rasterisation = rasterisationOf(pipeline.raster);
    const auto depth = depthOf(pipeline.raster);
    const auto target = blendingOf(pipeline.raster);
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &target};

    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .stageCount = stages.size(),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &kTriangleLists,
                                            .pViewportState = &kOneViewport,
                                            .pRasterizationState = &rasterisation,
                                            .pMultisampleState = &kOneSample,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blending,
                                            .pDynamicState = &kDynamicViewport,
                                            .layout = layoutFor(textureCountOf(pipeline.shader)).pipeline,
                                            .renderPass = renderPass_};
    VkPipeline handle = VK_NULL_HANDLE;
    check(vk_->createGraphicsPipelines(vk_.device(), VK_NULL_HANDLE, 1, &info, nullptr, &handle), "compile a shader");
    return vk_.own(handle, vk_->destroyPipeline);
}

}  // namespace ogrecook::runtime::vulkan
