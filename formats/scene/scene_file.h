#pragma once

#include "formats/base/bytes.h"
#include "formats/scene/scene.h"

namespace ogrecook::scene {

// As in OGRE.
inline constexpr uint32_t kMaxPlaneVertices = 65536;

// Reads DotScene as OGRE's plugin does, and also the spellings of its DTD and of the common exporters. Elements
// that mean nothing here get a warning; a bad value throws.
Scene readScene(const Blob& contents, std::string_view file, Diagnostics& diagnostics);

}  // namespace ogrecook::scene
