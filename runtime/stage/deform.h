#pragma once

#include <glm/mat4x4.hpp>

#include "runtime/frame/memory.h"
#include "runtime/stage/geometry.h"

namespace ogrecook::runtime {

// The geometry after each deform in turn. Vertices keep their numbers. Sprites are made of each two triangles in a
// row that have four vertices between them; deforms that need normals or coordinates do nothing without them.
Geometry deformed(const Geometry& geometry, std::span<const pack::Deform> deforms, double time,
                  const glm::mat4& objectToView, FrameMemory& memory);

}  // namespace ogrecook::runtime
