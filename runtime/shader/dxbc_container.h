#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace ogrecook::runtime::shader {

struct DxbcChunk {
    std::string_view tag;  // four characters
    std::vector<std::uint32_t> words;
};

// The chunks under the header and the checksum that Direct3D demands.
std::vector<std::uint32_t> dxbcContainer(std::span<const DxbcChunk> chunks);

}  // namespace ogrecook::runtime::shader
