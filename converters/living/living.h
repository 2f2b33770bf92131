#pragma once

// Cooks what moves: rigs, the clips that play, particle effects and billboard sets.

#include "converters/cook/cook_scene.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

// Gives nothing if there is no skeleton of that name.
using SkeletonLoader = std::function<std::optional<Skeleton>(const std::string& name)>;

// Rigs the entities' meshes, and adds what the scene animates and attaches. For a bare model, pass an empty scene.
void cookAnimation(PackBuilder& builder, const scene::Scene& scene, std::span<const CookedEntity> entities,
                   const SkeletonLoader& loadSkeleton);

// The scene's particle systems and billboard sets.
void cookEffects(PackBuilder& builder, const scene::Scene& scene);

// The named particle systems, side by side.
void cookParticlePreview(PackBuilder& builder, std::span<const std::string> names, std::string_view file);

}  // namespace ogrecook
