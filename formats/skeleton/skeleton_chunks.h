#pragma once

#include <cstddef>
#include <cstdint>

namespace ogrecook {

// The chunks of a binary skeleton, indented as they nest, each with its own fields. Quaternions are x, y, z, w.
// clang-format off
enum class SkeletonChunk : uint16_t {
    BlendMode = 0x1010,     // from v1.80
    Bone = 0x2000,          // name (from v1.10), handle, position, orientation, perhaps a scale
    Parent = 0x3000,        // child's handle, parent's handle
    Animation = 0x4000,     // name, length
        BaseKey = 0x4010,   // from v1.80: animation, time
        Track = 0x4100,     // handle
            Key = 0x4110,   // time, rotation, translation, perhaps a scale
    Link = 0x5000,          // skeleton, scale
};
// clang-format on

// A scale follows where a chunk is longer than these. A bone's length leaves out its name.
constexpr size_t kUnscaledBoneSize = 30;
constexpr size_t kUnscaledKeySize = 32;

}  // namespace ogrecook
