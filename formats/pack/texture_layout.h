#pragma once

#include "formats/pack/material.h"

namespace ogrecook::pack {

// Where one level of one face lies among a texture's texels.
struct Surface {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t rows = 0;  // of texels, or of blocks
    std::size_t rowBytes = 0;
    std::size_t offset = 0;

    [[nodiscard]] std::size_t size() const { return rows * rowBytes; }
};

inline constexpr std::uint32_t kBlockSide = 4;

// The number of levels down to 1 x 1.
std::uint32_t fullLevelCount(std::uint32_t width, std::uint32_t height);

Surface surfaceOf(const Texture& texture, std::uint32_t face, std::uint32_t level);

// The size of all faces and levels together.
std::size_t texelBytes(const Texture& texture);

}  // namespace ogrecook::pack
