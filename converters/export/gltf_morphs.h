#pragma once

#include "converters/export/export_scene.h"
#include "converters/export/gltf_document.h"

namespace ogrecook {

struct GltfTargets {
    Value targets = Value::array();
    Value names = Value::array();
};

// A morph target for each of the piece's poses and morph keys, and the animation of their weights on `node`.
GltfTargets addGltfMorphs(const ExportPiece& piece, size_t node, GltfDocument& document);

}  // namespace ogrecook
