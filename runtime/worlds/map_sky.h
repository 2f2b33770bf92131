#pragma once

#include "formats/pack/worlds.h"
#include "runtime/frame/memory.h"
#include "runtime/stage/geometry.h"

namespace ogrecook::runtime {

// The parts of a cube around the eye that lie behind some windows. Each face is a grid of squares, of which a
// rectangle is kept: that saves filling the screen, and lets a map have one sky here and another there.
class SkyCube {
public:
    // `windows` are triangles, of which those that `culling` drops do not count. `reach` is half the cube's side.
    SkyCube(const Geometry& windows, pack::Culling culling, const glm::vec3& eye, float reach);

    // With coordinates that span the face. Faces are numbered as in pack::MapSky.
    Geometry boxFace(size_t face, FrameMemory& memory) const;
    // All but the bottom, with the coordinates of a layer of cloud that curves over a small planet.
    Geometry clouds(float height, FrameMemory& memory) const;

private:
    void addWindow(const std::array<glm::vec3, 3>& corners);
    template <class UvAt>
    Geometry mesh(size_t firstFace, size_t endFace, FrameMemory& memory, UvAt uvAt) const;

    glm::vec3 eye_;
    float reach_;
    std::array<pack::Box, pack::kCubeFaces> covered_;  // x and y run from -1 to 1 across a face
};

}  // namespace ogrecook::runtime
