#pragma once

#include "converters/quake3/lower_shader.h"

namespace ogrecook::quake3 {

pack::Wave lowerWave(const Wave& wave);

// Trilinear, like the game at its best.
LayerDraft layerOf(pack::Index texture, bool clamped);

// A pass with one layer, and the shader's culling and polygon offset.
PassDraft lowerStage(const Stage& stage, const Shader& shader, pack::Index lightmap, MapImages& images);

// An unlit pass with no layers.
PassDraft plainPass(const Shader& shader, Blend blend);

}  // namespace ogrecook::quake3
