#pragma once

#include "formats/pack/material.h"

namespace ogrecook::runtime {

// The wave's value at `time`, with `extraPhase` periods added to its phase.
float waveAt(const pack::Wave& wave, double time, double extraPhase = 0);

// Smooth value noise between -1 and 1, with features a unit apart.
float noiseAt(const glm::vec4& point);

}  // namespace ogrecook::runtime
