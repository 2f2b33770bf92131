#include "runtime/frame/backend.h"

#include <algorithm>

#include "formats/base/diagnostic.h"

namespace ogrecook::runtime {

std::size_t chooseDevice(const std::vector<bool>& software, DeviceKind kind, std::string_view api,
                         std::string_view packages) {
    const auto found = std::find(software.begin(), software.end(), kind == DeviceKind::Software);
    if (found != software.end()) return static_cast<std::size_t>(found - software.begin());
    if (kind == DeviceKind::Any && !software.empty()) return 0;
    if (kind == DeviceKind::Gpu)
        failEnvironment("device/absent", {}, fmt::format("{} finds no GPU", api),
                        "install the GPU's driver, or use --device software");
    failEnvironment("device/absent", {}, fmt::format("{} finds no software rasteriser", api),
                    fmt::format("install {}", packages));
}

Image opaquePicture(const Frame& frame, const void* pixels, std::size_t rowBytes) {
    constexpr std::uint32_t kAlphaBits = 0xFF000000;
    Image picture(frame.width, frame.height);
    const std::size_t pictureRowBytes = frame.width * kRgbaBytes;
    for (std::uint32_t y = 0; y < frame.height; ++y) {
        const std::uint8_t* source = static_cast<const std::uint8_t*>(pixels) + y * rowBytes;
        std::uint8_t* target = picture.at(0, y);
        for (std::size_t at = 0; at < pictureRowBytes; at += kRgbaBytes)
            storeUnaligned(target + at, loadUnaligned<std::uint32_t>(source + at) | kAlphaBits);
    }
    return picture;
}

}  // namespace ogrecook::runtime
