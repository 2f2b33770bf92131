#pragma once

// A software device spends ten times as long on a triangle that draws nothing as it takes to find that out here, and
// a crowd in the distance is mostly such triangles.

#include "runtime/stage/geometry.h"
#include "runtime/stage/view.h"

namespace ogrecook::runtime {

// Leaves out the triangles that surely colour no pixel, since they face away or lie between pixel centres, and the
// vertices that only they use.
Geometry sieved(const Geometry& geometry, const glm::mat4& objectToClip, pack::Culling culling,
                const PixelRectangle& pixels, FrameMemory& memory);

}  // namespace ogrecook::runtime
