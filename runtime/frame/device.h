#pragma once

#include <string>

#include "formats/image/image.h"
#include "runtime/frame/frame.h"

namespace ogrecook::runtime {

enum class DeviceKind {
    Any,  // a GPU if there is one
    Software,
    Gpu,
};

struct DeviceDescription {
    std::string name;    // "llvmpipe (LLVM 15.0.6, 256 bits)"
    std::string driver;  // "Mesa 22.3.6"
    bool software = false;
};

// One graphics API, opened. It draws frames of any pack and size, one after another, and keeps
// the geometry and textures of the latest pack. Use it from one thread at a time. Whatever goes
// wrong is an Error of the environment.
class Device {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] virtual DeviceDescription describe() const = 0;

    // The picture is opaque.
    virtual Image draw(const Frame& frame) = 0;
};

}  // namespace ogrecook::runtime
