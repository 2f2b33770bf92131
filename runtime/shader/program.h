#pragma once

#include "runtime/frame/pipeline.h"
#include "runtime/shader/code.h"

namespace ogrecook::runtime::shader {

inline constexpr std::uint32_t kConstantVectors = kConstantsBytes / sizeof(glm::vec4);

struct Program {
    Code vertex{StageKind::Vertex};
    Code pixel{StageKind::Pixel};
};

// The one description of the shader: OpenGL's fixed-function texturing, specular sum, fog and alpha test. It holds
// only what the features ask for, since a software device compiles it for the processor and pays for every step.
Program programFor(const ShaderFeatures& features);

}  // namespace ogrecook::runtime::shader
