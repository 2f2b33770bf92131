#pragma once

#include "converters/export/export_scene.h"

namespace ogrecook {

// glTF 2.0 in one file: GLB if `binary`, else JSON with its data inside.
void writeGltf(const ExportScene& scene, bool binary, ByteSink& sink, Diagnostics& diagnostics);

}  // namespace ogrecook
