#pragma once

#include "converters/import/assimp_scene.h"
#include "converters/import/material_script.h"

namespace ogrecook {

SourceMaterial describeAssimpMaterial(const AssimpScene& scene, size_t index, const ImportSource& source);

}  // namespace ogrecook
