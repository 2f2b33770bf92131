#pragma once

#include "converters/living/skeletons.h"

namespace ogrecook {

struct CookedRig {
    const CookedSkeleton* skeleton = nullptr;
    bool lacksSkeleton = false;  // the mesh names one that was not found
    ClipList shapeClips;
};

// Cooks each mesh's rig, and each skeleton, once.
class RigTable {
public:
    RigTable(CookContext& context, const SkeletonLoader& loadSkeleton)
        : context_(context), loadSkeleton_(loadSkeleton) {}

    // A mesh that nothing can move adds nothing to the pack.
    const CookedRig& of(const CookedMesh& mesh);

private:
    const CookedSkeleton* skeletonOf(const CookedMesh& mesh);

    CookContext& context_;
    const SkeletonLoader& loadSkeleton_;
    std::map<pack::Index, CookedRig> rigs_;            // by mesh
    std::map<std::string, CookedSkeleton> skeletons_;  // by name; that of an imported model by its file
};

}  // namespace ogrecook
