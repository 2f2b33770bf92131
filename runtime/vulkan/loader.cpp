#include "runtime/vulkan/loader.h"

#include "formats/base/diagnostic.h"
#include "formats/base/os.h"

namespace ogrecook::runtime::vulkan {

PFN_vkGetInstanceProcAddr loaderEntry() {
    static const os::SharedLibrary library({"libvulkan.so.1", "vulkan-1.dll", "libvulkan.1.dylib"}, kPackages);
    static const auto entry = library.function<decltype(vkGetInstanceProcAddr)>("vkGetInstanceProcAddr");
    return entry;
}

EntryPoint findFunction(VkInstance instance, const char* name) {
    const EntryPoint found{loaderEntry()(instance, name)};
    if (found.address == nullptr)
        failEnvironment("device/start", {}, fmt::format("Vulkan lacks {}", name), fmt::format("install {}", kPackages));
    return found;
}

ChosenDevice choosePhysicalDevice(VkInstance instance, DeviceKind kind, std::string_view api) {
    const PFN_vkEnumeratePhysicalDevices enumerate = findFunction(instance, "vkEnumeratePhysicalDevices");
    const PFN_vkGetPhysicalDeviceProperties getProperties = findFunction(instance, "vkGetPhysicalDeviceProperties");
    std::array<VkPhysicalDevice, 32> handles{};
    std::uint32_t count = handles.size();
    if (enumerate(instance, &count, handles.data()) < 0) count = 0;

    std::vector<VkPhysicalDeviceProperties> properties(count);
    std::vector<bool> software;
    for (std::uint32_t index = 0; index < count; ++index) {
        getProperties(handles[index], &properties[index]);
        software.push_back(properties[index].deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU);
    }
    const std::size_t chosen = chooseDevice(software, kind, api, kPackages);
    const VkPhysicalDeviceProperties& device = properties[chosen];
    const std::string driver = fmt::format("Vulkan {}.{}.{}, driver {:#x}", VK_API_VERSION_MAJOR(device.apiVersion),
                                           VK_API_VERSION_MINOR(device.apiVersion),
                                           VK_API_VERSION_PATCH(device.apiVersion), device.driverVersion);
    return {handles[chosen], {device.deviceName, driver, software[chosen]}};
}

void check(VkResult result, std::string_view step) {
    if (result >= 0) return;
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        failEnvironment("device/absent", {}, "Vulkan finds no driver", fmt::format("install {}", kPackages));
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY)
        failEnvironment("device/failed", {}, fmt::format("Vulkan has too little memory to {}", step));
    failEnvironment("device/failed", {}, fmt::format("Vulkan cannot {} (error {})", step, static_cast<int>(result)));
}

}  // namespace ogrecook::runtime::vulkan
