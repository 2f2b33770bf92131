#pragma once

#include "converters/import/assimp_scene.h"
#include "converters/import/rig.h"

namespace ogrecook {

// One appearance of a mesh.
struct AssimpInstance {
    const AssimpMesh* mesh = nullptr;
    size_t node = 0;
    Matrix toWorld{1};                          // from the mesh's vertices to the bind pose
    std::vector<std::optional<size_t>> joints;  // the node of each of the mesh's bones
};

struct AssimpRig {
    Rig rig;  // has a take for each of the scene's animations
    std::vector<AssimpInstance> instances;

    bool needsSkeleton() const;
};

AssimpRig buildAssimpRig(const AssimpScene& scene, const std::string& file, bool keepAxes);

}  // namespace ogrecook
