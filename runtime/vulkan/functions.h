#pragma once

#include "runtime/vulkan/loader.h"

namespace ogrecook::runtime::vulkan {

// The Vulkan functions in use: `Functions vk{instance};`.
struct Functions {
    VkInstance instance;

    [[nodiscard]] EntryPoint find(const char* name) const { return findFunction(instance, name); }

    PFN_vkAllocateCommandBuffers allocateCommandBuffers = find("vkAllocateCommandBuffers");
    PFN_vkAllocateDescriptorSets allocateDescriptorSets = find("vkAllocateDescriptorSets");
    PFN_vkAllocateMemory allocateMemory = find("vkAllocateMemory");
    PFN_vkBeginCommandBuffer beginCommandBuffer = find("vkBeginCommandBuffer");
    PFN_vkBindBufferMemory bindBufferMemory = find("vkBindBufferMemory");
    PFN_vkBindImageMemory bindImageMemory = find("vkBindImageMemory");
    PFN_vkCmdBeginRenderPass cmdBeginRenderPass = find("vkCmdBeginRenderPass");
    PFN_vkCmdBindDescriptorSets cmdBindDescriptorSets = find("vkCmdBindDescriptorSets");
    PFN_vkCmdBindIndexBuffer cmdBindIndexBuffer = find("vkCmdBindIndexBuffer");
    PFN_vkCmdBindPipeline cmdBindPipeline = find("vkCmdBindPipeline");
    PFN_vkCmdBindVertexBuffers cmdBindVertexBuffers = find("vkCmdBindVertexBuffers");
    PFN_vkCmdClearAttachments cmdClearAttachments = find("vkCmdClearAttachments");
    PFN_vkCmdCopyBufferToImage cmdCopyBufferToImage = find("vkCmdCopyBufferToImage");
    PFN_vkCmdCopyImageToBuffer cmdCopyImageToBuffer = find("vkCmdCopyImageToBuffer");
    PFN_vkCmdDrawIndexed cmdDrawIndexed = find("vkCmdDrawIndexed");
    PFN_vkCmdEndRenderPass cmdEndRenderPass = find("vkCmdEndRenderPass");
    PFN_vkCmdPipelineBarrier cmdPipelineBarrier = find("vkCmdPipelineBarrier");
    PFN_vkCmdSetScissor cmdSetScissor = find("vkCmdSetScissor");
    PFN_vkCmdSetViewport cmdSetViewport = find("vkCmdSetViewport");
    PFN_vkCreateBuffer createBuffer = find("vkCreateBuffer");
    PFN_vkCreateCommandPool createCommandPool = find("vkCreateCommandPool");
    PFN_vkCreateDescriptorPool createDescriptorPool = find("vkCreateDescriptorPool");
    PFN_vkCreateDescriptorSetLayout createDescriptorSetLayout = find("vkCreateDescriptorSetLayout");
    PFN_vkCreateDevice createDevice = find("vkCreateDevice");
    PFN_vkCreateFramebuffer createFramebuffer = find("vkCreateFramebuffer");
    PFN_vkCreateGraphicsPipelines createGraphicsPipelines = find("vkCreateGraphicsPipelines");
    PFN_vkCreateImage createImage = find("vkCreateImage");
    PFN_vkCreateImageView createImageView = find("vkCreateImageView");
    PFN_vkCreatePipelineLayout createPipelineLayout = find("vkCreatePipelineLayout");
    PFN_vkCreateRenderPass createRenderPass = find("vkCreateRenderPass");
    PFN_vkCreateSampler createSampler = find("vkCreateSampler");
    PFN_vkCreateShaderModule createShaderModule = find("vkCreateShaderModule");
    PFN_vkDestroyBuffer destroyBuffer = find("vkDestroyBuffer");
    PFN_vkDestroyCommandPool destroyCommandPool = find("vkDestroyCommandPool");
    PFN_vkDestroyDescriptorPool destroyDescriptorPool = find("vkDestroyDescriptorPool");
    PFN_vkDestroyDescriptorSetLayout destroyDescriptorSetLayout = find("vkDestroyDescriptorSetLayout");
    PFN_vkDestroyDevice destroyDevice = find("vkDestroyDevice");
    PFN_vkDestroyFramebuffer destroyFramebuffer = find("vkDestroyFramebuffer");
    PFN_vkDestroyImage destroyImage = find("vkDestroyImage");
    PFN_vkDestroyImageView destroyImageView = find("vkDestroyImageView");
    PFN_vkDestroyPipeline destroyPipeline = find("vkDestroyPipeline");
    PFN_vkDestroyPipelineLayout destroyPipelineLayout = find("vkDestroyPipelineLayout");
    PFN_vkDestroyRenderPass destroyRenderPass = find("vkDestroyRenderPass");
    PFN_vkDestroySampler destroySampler = find("vkDestroySampler");
    PFN_vkDestroyShaderModule destroyShaderModule = find("vkDestroyShaderModule");
    PFN_vkEndCommandBuffer endCommandBuffer = find("vkEndCommandBuffer");
    PFN_vkFreeMemory freeMemory = find("vkFreeMemory");
    PFN_vkGetBufferMemoryRequirements getBufferMemoryRequirements = find("vkGetBufferMemoryRequirements");
    PFN_vkGetDeviceQueue getDeviceQueue = find("vkGetDeviceQueue");
    PFN_vkGetImageMemoryRequirements getImageMemoryRequirements = find("vkGetImageMemoryRequirements");
    PFN_vkGetPhysicalDeviceFeatures getPhysicalDeviceFeatures = find("vkGetPhysicalDeviceFeatures");
    PFN_vkGetPhysicalDeviceMemoryProperties getPhysicalDeviceMemoryProperties =
        find("vkGetPhysicalDeviceMemoryProperties");
    PFN_vkGetPhysicalDeviceProperties getPhysicalDeviceProperties = find("vkGetPhysicalDeviceProperties");
    PFN_vkGetPhysicalDeviceQueueFamilyProperties getPhysicalDeviceQueueFamilyProperties =
        find("vkGetPhysicalDeviceQueueFamilyProperties");
    PFN_vkMapMemory mapMemory = find("vkMapMemory");
    PFN_vkQueueSubmit queueSubmit = find("vkQueueSubmit");
    PFN_vkQueueWaitIdle queueWaitIdle = find("vkQueueWaitIdle");
    PFN_vkResetCommandPool resetCommandPool = find("vkResetCommandPool");
    PFN_vkUpdateDescriptorSets updateDescriptorSets = find("vkUpdateDescriptorSets");
};

}  // namespace ogrecook::runtime::vulkan
