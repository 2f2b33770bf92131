#pragma once

// Pictures of packs:
//
//     auto device = openDevice(Backend::OpenGl, DeviceKind::Software);
//     Stage stage = stagePack(pack);
//     Image picture = device->draw(stage.frame(shot));

#include <string_view>

#include "runtime/frame/device.h"
#include "runtime/stage/stage.h"

namespace ogrecook::runtime {

enum class Backend { OpenGl, Vulkan, Direct3d12 };

inline constexpr std::array<std::string_view, 3> kBackendNames{"gl", "vulkan", "d3d12"};
inline constexpr std::array<std::string_view, 3> kDeviceKindNames{"any", "software", "gpu"};

// Loads the API's libraries. If it cannot start, the Error names what to install.
std::unique_ptr<Device> openDevice(Backend backend, DeviceKind kind);

// A stage with every part that the pack has content for. The pack must outlive it.
Stage stagePack(const pack::Pack& pack);

}  // namespace ogrecook::runtime
