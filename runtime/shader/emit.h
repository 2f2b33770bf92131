#pragma once

#include <string>

#include "runtime/shader/program.h"

namespace ogrecook::runtime::shader {

// GLSL 4.50. Constants are bound by StageKind, and textures by slot. Clip Y is negated, so that the first row that
// OpenGL reads back is the top one and its fill rule is that of the other APIs.
std::string toGlsl(const Code& code);

// SPIR-V 1.0 for Vulkan. Set 0 has the constants, by StageKind; set 1 has the textures, with their samplers, by slot.
std::vector<std::uint32_t> toSpirv(const Code& code);

// Shader Model 4.0 in a DXBC container. Each stage's constants are its b0; textures and samplers are t and s by slot;
// the attributes are TEXCOORD by position.
std::vector<std::uint32_t> toDxbc(const Code& code);

}  // namespace ogrecook::runtime::shader
