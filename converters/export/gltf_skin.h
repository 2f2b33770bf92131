#pragma once

#include "converters/export/export_scene.h"
#include "converters/export/gltf_document.h"

namespace ogrecook {

// The document's first nodes are the skeleton's bones, in order, then a root above them all. Joints of the skin have
// the numbers of their nodes.
struct GltfSkin {
    std::map<uint16_t, uint16_t> jointOfHandle;
    uint16_t root = 0;
};

// Adds the nodes and their animations to a document that has no nodes yet.
GltfSkin addGltfSkeleton(const ExportScene& scene, GltfDocument& document, Diagnostics& diagnostics);

// Adds the skin itself. The root is a joint only if some vertex has no other.
void addGltfSkin(const Skeleton& skeleton, bool rootIsJoint, GltfDocument& document);

}  // namespace ogrecook
