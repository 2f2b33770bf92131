#include "runtime/gl/objects.h"

#include "formats/base/diagnostic.h"
#include "formats/pack/texture_layout.h"
#include "runtime/shader/emit.h"

namespace ogrecook::runtime::gl {
namespace {

constexpr std::array kTexelFormats{GL_RGBA8, GL_COMPRESSED_RGBA_S3TC_DXT1_EXT, GL_COMPRESSED_RGBA_S3TC_DXT5_EXT};
constexpr std::array kAddressModes{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE};
constexpr std::array kNearestFilters{GL_NEAREST, GL_NEAREST_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_LINEAR};
constexpr std::array kLinearFilters{GL_LINEAR, GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_LINEAR};
constexpr std::array kBlendFactors{GL_ZERO,
                                   GL_ONE,
                                   GL_SRC_COLOR,
                                   GL_ONE_MINUS_SRC_COLOR,
                                   GL_DST_COLOR,
                                   GL_ONE_MINUS_DST_COLOR,
                                   GL_SRC_ALPHA,
                                   GL_ONE_MINUS_SRC_ALPHA,
                                   GL_DST_ALPHA,
                                   GL_ONE_MINUS_DST_ALPHA,
                                   GL_SRC_ALPHA_SATURATE};
constexpr std::array kBlendOperations{GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
constexpr std::array kComparisons{GL_NEVER,   GL_LESS,     GL_EQUAL,  GL_LEQUAL,
                                  GL_GREATER, GL_NOTEQUAL, GL_GEQUAL, GL_ALWAYS};

void attachStage(const Functions& gl, GLuint program, GLenum stage, const shader::Code& code) {
    const std::string source = shader::toGlsl(code);
    const char* text = source.c_str();
    const GLuint shader = gl.createShader(stage);
    gl.shaderSource(shader, 1, &text, nullptr);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
}

void uploadSurface(const Functions& gl, GLuint name, const pack::Texture& texture, ByteSpan texels, GLint face,
                   GLint level) {
    const pack::Surface surface = pack::surfaceOf(texture, face, level);
    const auto width = static_cast<GLsizei>(surface.width);
    const auto height = static_cast<GLsizei>(surface.height);
    const auto size = static_cast<GLsizei>(surface.size());
    const GLenum format = translate(kTexelFormats, texture.format);
    const void* data = &texels[surface.offset];
    if (format == GL_RGBA8 && texture.faces == 1) {
        gl.textureSubImage2D(name, level, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, data);
    } else if (format == GL_RGBA8) {
        gl.textureSubImage3D(name, level, 0, 0, face, width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE, data);
    } else if (texture.faces == 1) {
        gl.compressedTextureSubImage2D(name, level, 0, 0, width, height, format, size, data);
    } else {
        gl.compressedTextureSubImage3D(name, level, 0, 0, face, width, height, 1, format, size, data);
    }
}

void enableIf(const Functions& gl, GLenum capability, bool on) { (on ? gl.enable : gl.disable)(capability); }

}  // namespace

GLuint makeProgram(const Functions& gl, const ShaderFeatures& features) {
    const shader::Program description = shader::programFor(features);
    const GLuint program = gl.createProgram();
    attachStage(gl, program, GL_VERTEX_SHADER, description.vertex);
    attachStage(gl, program, GL_FRAGMENT_SHADER, description.pixel);
    gl.linkProgram(program);
    GLint linked = GL_FALSE;
    gl.getProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 1024> log{};
        gl.getProgramInfoLog(program, log.size(), nullptr, log.data());
        failEnvironment("device/failed", {}, fmt::format("OpenGL refuses a shader: {}", log.data()));
    }
    return program;
}

GLuint makeVertexArray(const Functions& gl, std::span<const Attribute> attributes) {
    GLuint array = 0;
    gl.createVertexArrays(1, &array);
    for (GLuint index = 0; index < attributes.size(); ++index) {
        gl.enableVertexArrayAttrib(array, index);
        if (attributes[index].format == AttributeFormat::Rgba8) {
            gl.vertexArrayAttribFormat(array, index, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0);
        } else {
            gl.vertexArrayAttribFormat(array, index, static_cast<GLint>(attributes[index].size / sizeof(float)),
                                       GL_FLOAT, GL_FALSE, 0);
        }
    }
    return array;
}

GLuint makeTexture(const Functions& gl, const pack::Texture& texture, ByteSpan texels) {
    const auto levels = static_cast<GLint>(texture.levels);
    GLuint name = 0;
    gl.createTextures(texture.faces == 1 ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP, 1, &name);
    gl.textureStorage2D(name, levels, translate(kTexelFormats, texture.format), static_cast<GLsizei>(texture.width),
                        static_cast<GLsizei>(texture.height));
    for (GLint face = 0; face < static_cast<GLint>(texture.faces); ++face) {
        for (GLint level = 0; level < levels; ++level) uploadSurface(gl, name, texture, texels, face, level);
    }
    return name;
}

GLuint makeSampler(const Functions& gl, const pack::Sampler& sampler) {
    GLuint name = 0;
    gl.createSamplers(1, &name);
    gl.samplerParameteri(name, GL_TEXTURE_WRAP_S, translate(kAddressModes, sampler.addressU));
    gl.samplerParameteri(name, GL_TEXTURE_WRAP_T, translate(kAddressModes, sampler.addressV));
    gl.samplerParameteri(name, GL_TEXTURE_MAG_FILTER, sampler.magnify == pack::Filter::Linear ? GL_LINEAR : GL_NEAREST);
    gl.samplerParameteri(
        name, GL_TEXTURE_MIN_FILTER,
        translate(sampler.minify == pack::Filter::Linear ? kLinearFilters : kNearestFilters, sampler.mip));
    gl.samplerParameterf(name, GL_TEXTURE_LOD_BIAS, sampler.mipBias);
    if (sampler.anisotropy > 1)
        gl.samplerParameterf(name, GL_TEXTURE_MAX_ANISOTROPY, static_cast<float>(sampler.anisotropy));
    return name;
}

void applyRasterState(const Functions& gl, const pack::RasterState& raster) {
    enableIf(gl, GL_BLEND, blends(raster));
    gl.blendFuncSeparate(
        translate(kBlendFactors, raster.colourBlend.source), translate(kBlendFactors, raster.colourBlend.destination),
        translate(kBlendFactors, raster.alphaBlend.source), translate(kBlendFactors, raster.alphaBlend.destination));
    gl.blendEquationSeparate(translate(kBlendOperations, raster.colourBlend.operation),
                             translate(kBlendOperations, raster.alphaBlend.operation));
    const auto writes = [&](unsigned channel) { return static_cast<GLboolean>((raster.writeMask >> channel) & 1U); };
    gl.colorMask(writes(0), writes(1), writes(2), writes(3));

    // The picture is drawn upside down, so what is clockwise in it is anticlockwise to OpenGL, which drops backs.
    enableIf(gl, GL_CULL_FACE, raster.culling != pack::Culling::None);
    gl.frontFace(raster.culling == pack::Culling::Anticlockwise ? GL_CCW : GL_CW);

    enableIf(gl, GL_DEPTH_TEST, raster.depthTest);
    gl.depthMask(raster.depthWrite ? GL_TRUE : GL_FALSE);
    gl.depthFunc(translate(kComparisons, raster.depthComparison));
    enableIf(gl, GL_POLYGON_OFFSET_FILL, raster.slopeBias != 0);
    gl.polygonOffset(raster.slopeBias, 0);
}

}  // namespace ogrecook::runtime::gl
