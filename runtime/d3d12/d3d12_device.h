#pragma once

#include "runtime/frame/device.h"

namespace ogrecook::runtime::d3d12 {

std::unique_ptr<Device> openDevice(DeviceKind kind);

}  // namespace ogrecook::runtime::d3d12
