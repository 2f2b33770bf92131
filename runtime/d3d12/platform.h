#pragma once

// What differs between Direct3D 12 on Windows and on libvkd3d: the headers, finding a device, and events.

#include <functional>

#include "runtime/frame/backend.h"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIDL_EXPLICIT_AGGREGATE_RETURNS  // without it, methods that return structs compile and then crash
#ifdef _WIN32
#include <windows.h>
// After windows.h.
#include <d3d12.h>
#include <dxgi.h>
#else
#include <vkd3d_utils.h>
#endif

namespace ogrecook::runtime::d3d12 {

struct Release {
    void operator()(IUnknown* object) const { object->Release(); }
};
template <typename Interface>
using Com = std::unique_ptr<Interface, Release>;

// Throws unless the result is a success. `step` follows "cannot".
void check(HRESULT result, std::string_view step);

// The object that call(void**) makes.
template <typename Interface, typename Call>
Com<Interface> create(std::string_view step, const Call& call) {
    void* object = nullptr;
    check(call(&object), step);
    return Com<Interface>(static_cast<Interface*>(object));
}

struct Platform {
    Com<ID3D12Device> device;
    DeviceDescription description;
    HRESULT(WINAPI* serialiseRootSignature)
    (const D3D12_ROOT_SIGNATURE_DESC*, D3D_ROOT_SIGNATURE_VERSION, ID3DBlob**, ID3DBlob**) = nullptr;
    std::shared_ptr<void> event;
    std::function<void(HANDLE)> waitFor;
};

Platform openPlatform(DeviceKind kind);

}  // namespace ogrecook::runtime::d3d12
