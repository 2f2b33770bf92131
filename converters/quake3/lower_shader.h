#pragma once

#include "converters/cook/material_draft.h"
#include "converters/quake3/looks.h"
#include "converters/quake3/map_images.h"

// From Quake 3's shaders to the pack's material model.
namespace ogrecook::quake3 {

// What a material depends on besides its shader.
struct Surroundings {
    pack::Index lightmap = pack::kNone;
    bool fullBright = false;  // without a lightmap: white, rather than lit by vertex
    const FogParameters* fog = nullptr;
};

MaterialDraft lowerLook(const Look& look, const Surroundings& surroundings, MapImages& images);

// One face of a sky box.
MaterialDraft skyBoxMaterial(pack::Index texture);

// Whether the shader uses lightmap coordinates for anything but to look up the lightmap as it is, or the reverse.
bool needsOwnLightmap(const Shader& shader);

// How far the deforms can move a vertex of a surface whose box has this diagonal.
float reachOfDeforms(const Shader& shader, float diagonal);

}  // namespace ogrecook::quake3
