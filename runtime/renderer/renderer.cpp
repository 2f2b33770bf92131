#include "runtime/renderer/renderer.h"

#include "runtime/d3d12/d3d12_device.h"
#include "runtime/gl/gl_device.h"
#include "runtime/vulkan/vulkan_device.h"

namespace ogrecook::runtime {

std::unique_ptr<Device> openDevice(Backend backend, DeviceKind kind) {
    switch (backend) {
        case Backend::Vulkan: return vulkan::openDevice(kind);
        case Backend::Direct3d12: return d3d12::openDevice(kind);
        default: return gl::openDevice(kind);
    }
}

}  // namespace ogrecook::runtime
