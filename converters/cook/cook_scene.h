#pragma once

#include "converters/cook/pack_builder.h"
#include "formats/scene/scene.h"

namespace ogrecook {

struct CookedEntity {
    const scene::Entity* source = nullptr;  // null for a bare model
    const CookedMesh* mesh = nullptr;
    pack::Index node = 0;
    pack::Index index = 0;  // in the pack
};

// Cooks the node tree, entities, planes, patches, lights, cameras, viewports, skies and fog into a builder that has
// no nodes yet, so that each node keeps its index. Returns the visible entities whose meshes were found.
std::vector<CookedEntity> cookScene(PackBuilder& builder, const scene::Scene& scene);

// Both added and multiplied colours show on it.
inline constexpr Vec3 kPreviewBackground{0.25F};

// Some ambient light, and one that goes with the camera.
void lightForPreview(pack::Environment& environment);

// A scene of one model, lit from the camera, which the runtime frames by itself.
CookedEntity cookBareModel(PackBuilder& builder, std::string_view file, Model model);

// Each of the named materials on a cube and a sphere, in rows.
void cookMaterialPreview(PackBuilder& builder, std::span<const std::string> names, std::string_view file);

}  // namespace ogrecook
