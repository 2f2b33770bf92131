#pragma once

#include <GL/glcorearb.h>

#include "runtime/gl/context.h"

namespace ogrecook::runtime::gl {

// The OpenGL functions in use: `Functions gl{context};`.
struct Functions {
    const Context& context;

    PFNGLATTACHSHADERPROC attachShader = context.find("glAttachShader");
    PFNGLBINDBUFFERRANGEPROC bindBufferRange = context.find("glBindBufferRange");
    PFNGLBINDFRAMEBUFFERPROC bindFramebuffer = context.find("glBindFramebuffer");
    PFNGLBINDSAMPLERPROC bindSampler = context.find("glBindSampler");
    PFNGLBINDTEXTUREUNITPROC bindTextureUnit = context.find("glBindTextureUnit");
    PFNGLBINDVERTEXARRAYPROC bindVertexArray = context.find("glBindVertexArray");
    PFNGLBLENDEQUATIONSEPARATEPROC blendEquationSeparate = context.find("glBlendEquationSeparate");
    PFNGLBLENDFUNCSEPARATEPROC blendFuncSeparate = context.find("glBlendFuncSeparate");
    PFNGLCLEARPROC clear = context.find("glClear");
    PFNGLCLEARCOLORPROC clearColor = context.find("glClearColor");
    PFNGLCLEARDEPTHPROC clearDepth = context.find("glClearDepth");
    PFNGLCLIPCONTROLPROC clipControl = context.find("glClipControl");
    PFNGLCOLORMASKPROC colorMask = context.find("glColorMask");
    PFNGLCOMPILESHADERPROC compileShader = context.find("glCompileShader");
    PFNGLCOMPRESSEDTEXTURESUBIMAGE2DPROC compressedTextureSubImage2D = context.find("glCompressedTextureSubImage2D");
    PFNGLCOMPRESSEDTEXTURESUBIMAGE3DPROC compressedTextureSubImage3D = context.find("glCompressedTextureSubImage3D");
    PFNGLCREATEBUFFERSPROC createBuffers = context.find("glCreateBuffers");
    PFNGLCREATEFRAMEBUFFERSPROC createFramebuffers = context.find("glCreateFramebuffers");
    PFNGLCREATEPROGRAMPROC createProgram = context.find("glCreateProgram");
    PFNGLCREATERENDERBUFFERSPROC createRenderbuffers = context.find("glCreateRenderbuffers");
    PFNGLCREATESAMPLERSPROC createSamplers = context.find("glCreateSamplers");
    PFNGLCREATESHADERPROC createShader = context.find("glCreateShader");
    PFNGLCREATETEXTURESPROC createTextures = context.find("glCreateTextures");
    PFNGLCREATEVERTEXARRAYSPROC createVertexArrays = context.find("glCreateVertexArrays");
    PFNGLDELETESHADERPROC deleteShader = context.find("glDeleteShader");
    PFNGLDELETETEXTURESPROC deleteTextures = context.find("glDeleteTextures");
    PFNGLDEPTHFUNCPROC depthFunc = context.find("glDepthFunc");
    PFNGLDEPTHMASKPROC depthMask = context.find("glDepthMask");
    PFNGLDISABLEPROC disable = context.find("glDisable");
    PFNGLDRAWELEMENTSPROC drawElements = context.find("glDrawElements");
    PFNGLENABLEPROC enable = context.find("glEnable");
    PFNGLENABLEVERTEXARRAYATTRIBPROC enableVertexArrayAttrib = context.find("glEnableVertexArrayAttrib");
    PFNGLFLUSHPROC flush = context.find("glFlush");
    PFNGLFRONTFACEPROC frontFace = context.find("glFrontFace");
    PFNGLGETERRORPROC getError = context.find("glGetError");
    PFNGLGETPROGRAMINFOLOGPROC getProgramInfoLog = context.find("glGetProgramInfoLog");
    PFNGLGETPROGRAMIVPROC getProgramiv = context.find("glGetProgramiv");
    PFNGLGETSTRINGPROC getString = context.find("glGetString");
    PFNGLLINKPROGRAMPROC linkProgram = context.find("glLinkProgram");
    PFNGLMAPNAMEDBUFFERRANGEPROC mapNamedBufferRange = context.find("glMapNamedBufferRange");
    PFNGLNAMEDBUFFERDATAPROC namedBufferData = context.find("glNamedBufferData");
    PFNGLNAMEDFRAMEBUFFERRENDERBUFFERPROC namedFramebufferRenderbuffer = context.find("glNamedFramebufferRenderbuffer");
    PFNGLNAMEDRENDERBUFFERSTORAGEPROC namedRenderbufferStorage = context.find("glNamedRenderbufferStorage");
    PFNGLPOLYGONOFFSETPROC polygonOffset = context.find("glPolygonOffset");
    PFNGLREADPIXELSPROC readPixels = context.find("glReadPixels");
    PFNGLSAMPLERPARAMETERFPROC samplerParameterf = context.find("glSamplerParameterf");
    PFNGLSAMPLERPARAMETERIPROC samplerParameteri = context.find("glSamplerParameteri");
    PFNGLSCISSORPROC scissor = context.find("glScissor");
    PFNGLSHADERSOURCEPROC shaderSource = context.find("glShaderSource");
    PFNGLTEXTURESTORAGE2DPROC textureStorage2D = context.find("glTextureStorage2D");
    PFNGLTEXTURESUBIMAGE2DPROC textureSubImage2D = context.find("glTextureSubImage2D");
    PFNGLTEXTURESUBIMAGE3DPROC textureSubImage3D = context.find("glTextureSubImage3D");
    PFNGLUNMAPNAMEDBUFFERPROC unmapNamedBuffer = context.find("glUnmapNamedBuffer");
    PFNGLUSEPROGRAMPROC useProgram = context.find("glUseProgram");
    PFNGLVERTEXARRAYATTRIBFORMATPROC vertexArrayAttribFormat = context.find("glVertexArrayAttribFormat");
    PFNGLVERTEXARRAYELEMENTBUFFERPROC vertexArrayElementBuffer = context.find("glVertexArrayElementBuffer");
    PFNGLVERTEXARRAYVERTEXBUFFERPROC vertexArrayVertexBuffer = context.find("glVertexArrayVertexBuffer");
    PFNGLVIEWPORTPROC viewport = context.find("glViewport");
};

}  // namespace ogrecook::runtime::gl
