#pragma once

#include "converters/import/assimp_rig.h"
#include "converters/import/clips.h"

namespace ogrecook {

// Gives the mesh a pose for each morph target, and a pose animation for each clip that moves any. Its submeshes must
// be the rig's instances, with their vertices still in Assimp's order.
void addMorphTargets(const AssimpScene& scene, const AssimpRig& built, const std::vector<Clip>& clips, Mesh& mesh);

}  // namespace ogrecook
