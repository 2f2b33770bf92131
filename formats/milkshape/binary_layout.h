#pragma once

// The file holds counted arrays of vertices, triangles, groups, materials and joints, then four optional sections,
// each led by a version of its own: comments, further weights, joint colours and display settings.

#include <cstdint>
#include <string_view>

namespace ogrecook::milkshape {

constexpr std::string_view kSignature = "MS3D000000";
constexpr int32_t kOldestVersion = 3;
constexpr int32_t kNewestVersion = 4;
constexpr int32_t kSectionVersion = 1;
constexpr int32_t kNewestWeightExtension = 3;

constexpr size_t kNameSize = 32;
constexpr size_t kPathSize = 128;
constexpr uint8_t kNoIndex = 0xFF;

constexpr uint8_t kSphereMapMode = 0x80;
constexpr uint8_t kTextureAlphaMode = 0x40;
constexpr int32_t kAlphaTestMode = 1;

// The byte that stands for a weight of 1.
constexpr int fullWeight(int32_t extension) { return extension == 1 ? 255 : 100; }

// Each later extension gives a vertex one more word for the application's own use.
constexpr size_t userBytes(int32_t extension) { return static_cast<size_t>(extension - 1) * sizeof(uint32_t); }

}  // namespace ogrecook::milkshape
