#pragma once

#include "converters/living/clips.h"
#include "converters/living/living.h"

namespace ogrecook {

struct CookedSkeleton {
    pack::Index index = 0;
    std::vector<std::string> boneNames;  // in the pack's order, which has parents first
    std::vector<std::optional<uint16_t>> bonesByHandle;
    ClipList clips;

    std::optional<uint16_t> boneOf(uint16_t handle) const {
        return handle < bonesByHandle.size() ? bonesByHandle[handle] : std::nullopt;
    }
};

// The clips of linked skeletons are added to its own, and move the bones of the same handles.
CookedSkeleton cookSkeleton(CookContext& context, const std::string& name, const Skeleton& skeleton,
                            const SkeletonLoader& loadSkeleton, const Place& meshFile);

}  // namespace ogrecook
