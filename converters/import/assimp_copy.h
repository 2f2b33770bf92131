#pragma once

#include <assimp/material.h>
#include <assimp/scene.h>

#include "converters/import/assimp_scene.h"

namespace ogrecook {

struct AssimpMaterialFunctions {
    decltype(&aiGetMaterialFloatArray) floats;
    decltype(&aiGetMaterialIntegerArray) integers;
    decltype(&aiGetMaterialString) text;
};

// Of a scene that Assimp has validated.
AssimpScene copyAssimpScene(const aiScene& scene, const AssimpMaterialFunctions& functions);

}  // namespace ogrecook
