#pragma once

#include "converters/check/checked_file.h"

namespace ogrecook::check {

// Reads a DotScene file, and notes the meshes, materials and particle systems that it names.
void checkSceneFile(const Blob& contents, const Resources& resources, EngineVersion version, CheckedFile& file);

}  // namespace ogrecook::check
