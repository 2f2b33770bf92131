#pragma once

#include <atomic>

#include "converters/import/rig.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

// Wild motion lets a small file ask for any number of keys. Beyond four for each of the source's, an import may add
// this many.
constexpr int64_t kMostAddedKeys = 500'000;

// What all the tracks of an import may still add. Any thread may draw on it.
using KeyAllowance = std::atomic<int64_t>;

// Keys that OGRE, which blends every part of a key linearly, plays as `placementAt` has it: one at each of the sorted
// `times`, and more between them where the blend would stray. None if the bone never leaves its rest.
// `curves` is as in Motion. Throws `import/too-large` once the allowance is spent.
std::vector<BoneKey> fitBoneKeys(const Placement& rest, const std::vector<double>& times, bool curves,
                                 const std::function<Placement(double)>& placementAt, KeyAllowance& allowance);

}  // namespace ogrecook
