#pragma once

#include "converters/import/rig.h"
#include "formats/3ds/scene.h"

namespace ogrecook {

// 3D Studio's rate, which its files do not store.
constexpr float kThreeDsFramesPerSecond = 30;
// Repeating tracks and many-fold turns let a small file ask for any number of keys.
constexpr double kMostRepeatedThreeDsKeys = 1e5;

// One appearance of an object.
struct ThreeDsInstance {
    std::string name;
    const threeds::Object* object = nullptr;
    std::optional<size_t> node;
    Matrix toWorld{1};  // from the object's stored vertices to where they are at frame 0
};

struct ThreeDsRig {
    Rig rig;  // has a take only if something that is seen moves
    std::vector<ThreeDsInstance> instances;
};

// `axes` is applied to the whole world. The scene must outlive the result.
ThreeDsRig buildThreeDsRig(const threeds::Scene& scene, const std::string& file, const Matrix& axes,
                           double framesPerSecond);

}  // namespace ogrecook
