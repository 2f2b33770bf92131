#pragma once

// Finding Vulkan and one of its devices. Direct3D needs the same where it runs on libvkd3d.

#include <vulkan/vulkan_core.h>

#include "runtime/frame/backend.h"

namespace ogrecook::runtime::vulkan {

inline constexpr const char* kPackages = "libvulkan1 and mesa-vulkan-drivers";

// Opens the loader, on first use.
PFN_vkGetInstanceProcAddr loaderEntry();

EntryPoint findFunction(VkInstance instance, const char* name);

struct ChosenDevice {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    DeviceDescription description;
};

// `api` is the backend's name in messages.
ChosenDevice choosePhysicalDevice(VkInstance instance, DeviceKind kind, std::string_view api);

// Throws unless the result is a success. `step` follows "cannot".
void check(VkResult result, std::string_view step);

}  // namespace ogrecook::runtime::vulkan
