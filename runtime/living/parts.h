#pragma once

#include "runtime/stage/part.h"

namespace ogrecook::runtime {

// Moves nodes, bones and vertices. Every pack gets one, so that a clip that is asked for in vain is reported.
std::unique_ptr<Part> makeAnimationPart(const pack::Pack& pack);

// Draws particle effects and billboard sets.
std::unique_ptr<Part> makeParticlePart(const pack::Pack& pack);

}  // namespace ogrecook::runtime
