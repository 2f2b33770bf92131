#include "formats/pack/texture_layout.h"

#include <algorithm>
#include <bit>

namespace ogrecook::pack {
namespace {

Surface levelShape(const Texture& texture, std::uint32_t level) {
    Surface surface{.width = std::max(texture.width >> level, 1U), .height = std::max(texture.height >> level, 1U)};
    if (texture.format == TexelFormat::Rgba8) {
        surface.rows = surface.height;
        surface.rowBytes = surface.width * sizeof(Rgba8);
    } else {
        const std::size_t blockBytes = texture.format == TexelFormat::Bc1 ? 8 : 16;
        surface.rows = (surface.height + kBlockSide - 1) / kBlockSide;
        surface.rowBytes = (surface.width + kBlockSide - 1) / kBlockSide * blockBytes;
    }
    return surface;
}

std::size_t bytesBeforeLevel(const Texture& texture, std::uint32_t end) {
    std::size_t bytes = 0;
    for (std::uint32_t level = 0; level < end; ++level) bytes += levelShape(texture, level).size();
    return bytes;
}

}  // namespace

std::uint32_t fullLevelCount(std::uint32_t width, std::uint32_t height) {
    return static_cast<std::uint32_t>(std::bit_width(std::max(width, height)));
}

Surface surfaceOf(const Texture& texture, std::uint32_t face, std::uint32_t level) {
    Surface surface = levelShape(texture, level);
    surface.offset = face * bytesBeforeLevel(texture, texture.levels) + bytesBeforeLevel(texture, level);
    return surface;
}

std::size_t texelBytes(const Texture& texture) { return texture.faces * bytesBeforeLevel(texture, texture.levels); }

}  // namespace ogrecook::pack
