#pragma once

#include "formats/pack/animation.h"
#include "formats/pack/pack.h"

namespace ogrecook::runtime {

// Applies the playbacks' morph and pose tracks for one vertex set to a copy of its vertices. Morphs do not blend: the
// last one wins, whatever its weight. Poses add up, by weight, on top.
void applyShapes(const pack::Pack& pack, std::span<const pack::Playback> playbacks, double time, pack::Index vertexSet,
                 std::span<glm::vec3> positions, std::span<glm::vec3> normals);

}  // namespace ogrecook::runtime
