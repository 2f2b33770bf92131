#pragma once

#include "formats/pack/pack.h"
#include "formats/pack/scene.h"

namespace ogrecook::runtime {

// Each node's transform in the world, from those relative to their parents. Tracking nodes face their targets.
std::vector<pack::Transform> worldTransforms(const pack::Pack& pack, std::span<const pack::Transform> local);

}  // namespace ogrecook::runtime
