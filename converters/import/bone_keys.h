#pragma once

#include "converters/import/rig.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

// Keys that OGRE, which blends every part of a key linearly, plays as `placementAt` has it: one at each of the sorted
// `times`, and more between them where the blend would stray. None if the bone never leaves its rest.
// `curves` is as in Motion.
std::vector<BoneKey> fitBoneKeys(const Placement& rest, const std::vector<double>& times, bool curves,
                                 const std::function<Placement(double)>& placementAt);

}  // namespace ogrecook
