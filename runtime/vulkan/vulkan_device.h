#pragma once

#include "runtime/frame/device.h"

namespace ogrecook::runtime::vulkan {

std::unique_ptr<Device> openDevice(DeviceKind kind);

}  // namespace ogrecook::runtime::vulkan
