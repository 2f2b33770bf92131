#ifdef _WIN32

#include "formats/base/os.h"
#include "runtime/d3d12/platform.h"

namespace ogrecook::runtime::d3d12 {

Platform openPlatform(DeviceKind kind) {
    constexpr const char* kNeeded = "Windows 10 or later";
    const os::SharedLibrary dxgi({"dxgi.dll"}, kNeeded);
    const os::SharedLibrary direct3d({"d3d12.dll"}, kNeeded);
    const auto factory = create<IDXGIFactory1>("list its devices", [&](void** object) {
        return dxgi.function<decltype(CreateDXGIFactory1)>("CreateDXGIFactory1")(IID_IDXGIFactory1, object);
    });

    // The software rasteriser, WARP, is listed with the GPUs.
    std::vector<Com<IDXGIAdapter1>> adapters;
    std::vector<DXGI_ADAPTER_DESC1> details;
    std::vector<bool> software;
    for (IDXGIAdapter1* adapter = nullptr; SUCCEEDED(factory->EnumAdapters1(adapters.size(), &adapter));) {
        adapters.emplace_back(adapter);
        check(adapter->GetDesc1(&details.emplace_back()), "list its devices");
        software.push_back((details.back().Flags & DXGI_ADAPTER_FLAG_SOFTWARE) != 0);
    }
    const std::size_t chosen = chooseDevice(software, kind, "Direct3D 12", kNeeded);
    std::array<char, 4 * sizeof(DXGI_ADAPTER_DESC1::Description)> name{};
    WideCharToMultiByte(CP_UTF8, 0, details[chosen].Description, -1, name.data(), name.size(), nullptr, nullptr);

    const auto createDevice = direct3d.function<decltype(D3D12CreateDevice)>("D3D12CreateDevice");
    return {create<ID3D12Device>("start its device",
                                 [&](void** device) {
                                     return createDevice(adapters[chosen].get(), D3D_FEATURE_LEVEL_11_0,
                                                         IID_ID3D12Device, device);
                                 }),
            {name.data(), "Direct3D 12", software[chosen]},
            direct3d.function<decltype(D3D12SerializeRootSignature)>("D3D12SerializeRootSignature"),
            {CreateEventW(nullptr, FALSE, FALSE, nullptr), CloseHandle},
            [](HANDLE event) { WaitForSingleObject(event, INFINITE); }};
}

}  // namespace ogrecook::runtime::d3d12

#endif
