#pragma once

#include "converters/import/assimp_library.h"
#include "converters/import/material_script.h"

namespace ogrecook {

SourceMaterial describeAssimpMaterial(const aiScene& scene, size_t index, const ImportSource& source);

}  // namespace ogrecook
