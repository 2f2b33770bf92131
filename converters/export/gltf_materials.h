#pragma once

#include "converters/export/export_scene.h"
#include "converters/export/gltf_document.h"

namespace ogrecook {

// Adds the scene's materials, in order, with their textures as PNG or JPEG.
void addGltfMaterials(const ExportScene& scene, GltfDocument& document, Diagnostics& diagnostics);

}  // namespace ogrecook
