#pragma once

#include "formats/pack/particles.h"
#include "runtime/stage/geometry.h"
#include "runtime/stage/view.h"

namespace ogrecook::runtime {

// The camera, in the billboards' own space.
struct Onlooker {
    glm::vec3 eye{0};
    glm::quat rotation{1, 0, 0, 0};
};

// A box that holds the quads however they turn.
pack::Box boundsOf(const pack::BillboardStyle& style, std::span<const pack::Billboard> billboards);

// One quad for each billboard: top left, top right, bottom left, bottom right.
Geometry billboardQuads(const pack::BillboardStyle& style, std::span<const pack::Billboard> billboards,
                        const Onlooker& onlooker, FrameMemory& memory);

}  // namespace ogrecook::runtime
