#ifndef _WIN32

#include "formats/base/diagnostic.h"
#include "formats/base/os.h"
#include "runtime/d3d12/platform.h"
#include "runtime/vulkan/loader.h"

namespace ogrecook::runtime::d3d12 {

Platform openPlatform(DeviceKind kind) {
    constexpr const char* kPackages = "libvkd3d1 and libvkd3d-utils1";
    const os::SharedLibrary core({"libvkd3d.so.1"}, kPackages);
    const os::SharedLibrary utilities({"libvkd3d-utils.so.1"}, kPackages);

    // D3D12CreateDevice would take the first device; libvkd3d's own calls let us choose.
    const vkd3d_instance_create_info instanceInfo{
        .type = VKD3D_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pfn_signal_event = utilities.function<decltype(vkd3d_signal_event)>("vkd3d_signal_event"),
        .wchar_size = sizeof(WCHAR),
        .pfn_vkGetInstanceProcAddr = vulkan::loaderEntry()};
    vkd3d_instance* instance = nullptr;
    if (FAILED(core.function<decltype(vkd3d_create_instance)>("vkd3d_create_instance")(&instanceInfo, &instance)))
        failEnvironment("device/absent", {}, "Direct3D 12 finds no Vulkan driver to run on",
                        fmt::format("install {}", vulkan::kPackages));
    const std::shared_ptr<vkd3d_instance> reference(
        instance, core.function<decltype(vkd3d_instance_decref)>("vkd3d_instance_decref"));

    const vulkan::ChosenDevice chosen = vulkan::choosePhysicalDevice(
        core.function<decltype(vkd3d_instance_get_vk_instance)>("vkd3d_instance_get_vk_instance")(instance), kind,
        "Direct3D 12");
    const vkd3d_device_create_info deviceInfo{.type = VKD3D_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                              .minimum_feature_level = D3D_FEATURE_LEVEL_11_0,
                                              .instance = instance,
                                              .vk_physical_device = chosen.handle};
    const auto createDevice = core.function<decltype(vkd3d_create_device)>("vkd3d_create_device");

    Platform platform{
        create<ID3D12Device>("start its device",
                             [&](void** device) { return createDevice(&deviceInfo, IID_ID3D12Device, device); }),
        chosen.description, utilities.function<decltype(D3D12SerializeRootSignature)>("D3D12SerializeRootSignature")};
    platform.description.driver = "Direct3D 12 by vkd3d on " + chosen.description.driver;
    platform.event = {utilities.function<decltype(vkd3d_create_event)>("vkd3d_create_event")(),
                      utilities.function<decltype(vkd3d_destroy_event)>("vkd3d_destroy_event")};
    platform.waitFor = [wait = utilities.function<decltype(vkd3d_wait_event)>("vkd3d_wait_event")](HANDLE event) {
        wait(event, VKD3D_INFINITE);
    };
    return platform;
}

}  // namespace ogrecook::runtime::d3d12

#endif
