#pragma once

#include "runtime/frame/device.h"

namespace ogrecook::runtime::gl {

std::unique_ptr<Device> openDevice(DeviceKind kind);

}  // namespace ogrecook::runtime::gl
