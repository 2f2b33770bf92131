#pragma once

// OpenGL's forms of what a frame names. Objects last until they are deleted or their context is.

#include "runtime/gl/functions.h"

namespace ogrecook::runtime::gl {

GLuint makeProgram(const Functions& gl, const ShaderFeatures& features);
GLuint makeVertexArray(const Functions& gl, std::span<const Attribute> attributes);
GLuint makeTexture(const Functions& gl, const pack::Texture& texture, ByteSpan texels);
GLuint makeSampler(const Functions& gl, const pack::Sampler& sampler);
void applyRasterState(const Functions& gl, const pack::RasterState& raster);

}  // namespace ogrecook::runtime::gl
