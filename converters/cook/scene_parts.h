#pragma once

// The steps of cookScene that have files of their own.

#include "converters/cook/cook_scene.h"

namespace ogrecook {

// Adds the nodes, turned toward their look targets.
void cookNodes(PackBuilder& builder, const scene::Scene& scene);

void cookSky(PackBuilder& builder, const scene::Sky& sky);

// The Bezier surface that a node's `patch` properties describe, if any.
void cookPatch(PackBuilder& builder, const scene::Node& node, pack::Index nodeIndex);

}  // namespace ogrecook
