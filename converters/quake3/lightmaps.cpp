#include "converters/quake3/lightmaps.h"

#include <algorithm>

#include "formats/base/parallel.h"
#include "formats/base/paths.h"

namespace ogrecook::quake3 {
namespace {

bool staysInLightmap(const Vertex& vertex) {
    return std::min(vertex.lightmapUv.x, vertex.lightmapUv.y) >= 0 &&
           std::max(vertex.lightmapUv.x, vertex.lightmapUv.y) <= 1;
}

}  // namespace

LightmapPlace Lightmaps::placeOf(const Surface& surface, bool keepCoordinates) {
    constexpr uint32_t kAtlasCapacity = kAtlasColumns * kAtlasColumns;
    if (surface.lightmap < 0) return {};
    const auto number = static_cast<uint32_t>(surface.lightmap);
    const auto count = static_cast<uint32_t>(map_.lightmapCount());
    if (number >= count) {
        const auto file = externals_.find(surface.lightmap);
        return {file == externals_.end() ? pack::kNone : images_.lightmap(file->second, shift_)};
    }
    // The game lights meshes by their vertices, whatever they say. Engines that read external lightmaps do not.
    if (surface.type == SurfaceType::Mesh) return {};

    if (keepCoordinates || !std::ranges::all_of(surface.vertices.of(map_.vertices), staysInLightmap)) {
        return placeIn({number}, number);
    }
    const uint32_t first = number / kAtlasCapacity * kAtlasCapacity;
    return placeIn({first, std::min(count - first, kAtlasCapacity), 1}, number);
}

LightmapPlace Lightmaps::placeIn(const Sheet& sheet, uint32_t number) {
    const auto [entry, isNew] = sheets_.try_emplace(sheet);
    if (isNew) {
        const std::string name = fmt::format("*lightmap{} {}", sheet.frame > 0 ? "s from" : "", sheet.first);
        entry->second = builder_.textures.add(name, paint(sheet), {.maxLevels = 1, .exact = true});
    }
    const uint32_t slot = number - sheet.first;
    const Vec2 size(sheet.columns() * sheet.pitch(), sheet.rows() * sheet.pitch());
    const Vec2 corner(slot % kAtlasColumns * sheet.pitch() + sheet.frame,
                      slot / kAtlasColumns * sheet.pitch() + sheet.frame);
    return {entry->second, corner / size, Vec2(kLightmapSide) / size};
}

Image Lightmaps::paint(const Sheet& sheet) const {
    const uint32_t pitch = sheet.pitch();
    const auto inside = [&](uint32_t at) {
        return std::min(std::max(at, sheet.frame) - sheet.frame, kLightmapSide - 1);
    };
    Image image(sheet.columns() * pitch, sheet.rows() * pitch);
    parallelFor(sheet.count, [&](size_t slot) {
        const uint8_t* texels = &map_.lightmaps[(sheet.first + slot) * kLightmapBytes];
        for (uint32_t y = 0; y < pitch; ++y) {
            uint8_t* target = image.at(slot % kAtlasColumns * pitch, slot / kAtlasColumns * pitch + y);
            for (uint32_t x = 0; x < pitch; ++x, target += kRgbaBytes) {
                std::copy_n(&texels[(inside(y) * kLightmapSide + inside(x)) * 3], 3, target);
                brighten(target, shift_);
                target[3] = UINT8_MAX;
            }
        }
    });
    return image;
}

std::map<int32_t, Resource> findExternalLightmaps(const Bsp& map, std::string_view file, const GameFiles& files,
                                                  Diagnostics& diagnostics) {
    std::map<int32_t, Resource> found;
    std::vector<std::string> missing;
    for (const int32_t number : map.externalLightmaps()) {
        // Beside a loose map first, whatever its folder is called.
        const std::string name = fmt::format("{}/lm_{:04}.tga", stemOf(file), number);
        std::optional<Resource> image = files.findImage(name);
        if (!image) image = files.findImage("maps/" + name);
        if (image) {
            found.emplace(number, std::move(*image));
        } else {
            missing.push_back("maps/" + name);
        }
    }
    if (!missing.empty()) {
        diagnostics.warning("ref/missing-lightmap", {std::string(file)},
                            fmt::format("cannot find '{}' ({} missing in all); those surfaces are lit by vertex",
                                        missing.front(), missing.size()));
    }
    return found;
}

}  // namespace ogrecook::quake3
