#pragma once

#include <array>
#include <cstdint>

namespace ogrecook {

// The RGBA pixels of a block of 16 bytes, in rows from the top.
std::array<std::array<uint8_t, 4>, 16> decodeBc7Block(const uint8_t* block);

}  // namespace ogrecook
