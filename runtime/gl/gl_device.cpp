#include "runtime/gl/gl_device.h"

#include <map>
#include <utility>

#include "formats/base/diagnostic.h"
#include "runtime/gl/objects.h"

namespace ogrecook::runtime::gl {
namespace {

// llvmpipe holds 300 bytes for each triangle until it is flushed. Flushing early lets it reuse that memory, and fill
// pixels while later triangles are set up.
constexpr std::size_t kIndicesPerFlush = 60000;

class GlDevice final : public Device {
public:
    explicit GlDevice(DeviceKind kind) : context_(kind) {
        const Context::Current current(context_);
        gl_.createBuffers(buffers_.size(), buffers_.data());
        gl_.createFramebuffers(1, &framebuffer_);
        gl_.createRenderbuffers(1, &colour_);
        gl_.createRenderbuffers(1, &depth_);
        gl_.namedFramebufferRenderbuffer(framebuffer_, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour_);
        gl_.namedFramebufferRenderbuffer(framebuffer_, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, depth_);
        gl_.bindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        gl_.clipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        gl_.clearDepth(0);
        gl_.enable(GL_SCISSOR_TEST);
        gl_.enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
        gl_.disable(GL_DITHER);
        description_ = {text(GL_RENDERER), "OpenGL " + text(GL_VERSION), context_.isSoftware()};
    }

    DeviceDescription describe() const override { return description_; }

    Image draw(const Frame& frame) override {
        const Context::Current current(context_);
        resize(frame);
        load(frame);
        clear({0, 0, frame.width, frame.height}, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, frame.background);
        for (const FrameViewport& viewport : frame.viewports) drawViewport(frame, viewport);
        gl_.readPixels(0, 0, static_cast<GLsizei>(frame.width), static_cast<GLsizei>(frame.height), GL_RGBA,
                       GL_UNSIGNED_BYTE, pixels_.data());
        checkErrors("draw");
        return opaquePicture(frame, pixels_.data(), frame.width * kRgbaBytes);
    }

private:
    struct Shader {
        GLuint program = 0;
        GLuint vertexArray = 0;
    };

    std::string text(GLenum name) const { return reinterpret_cast<const char*>(gl_.getString(name)); }

    void checkErrors(std::string_view step) const {
        const GLenum error = gl_.getError();
        if (error == GL_OUT_OF_MEMORY)
            failEnvironment("device/failed", {}, fmt::format("OpenGL has too little memory to {}", step));
        if (error != GL_NO_ERROR)
            failEnvironment("device/failed", {}, fmt::format("OpenGL cannot {} (error {:#x})", step, error));
    }

    void resize(const Frame& frame) {
        const std::pair<GLsizei, GLsizei> size(frame.width, frame.height);
        if (size == size_) return;
        size_ = {};
        gl_.namedRenderbufferStorage(colour_, GL_RGBA8, size.first, size.second);
        gl_.namedRenderbufferStorage(depth_, GL_DEPTH_COMPONENT32F, size.first, size.second);
        checkErrors("make a picture of this size");
        pixels_.resize(std::size_t{frame.width} * frame.height * kRgbaBytes);
        size_ = size;
    }

    void load(const Frame& frame) {
        const pack::Pack& pack = *frame.pack;
        if (std::exchange(packIdentity_, std::nullopt) != pack.identity()) {
            for (const auto& [index, name] : std::exchange(textures_, {})) gl_.deleteTextures(1, &name);
            const ByteSpan geometry = pack.heap(pack::Heap::Geometry);
            gl_.namedBufferData(translate(buffers_, Buffer::Static), static_cast<GLsizeiptr>(geometry.size()),
                                geometry.data(), GL_STATIC_DRAW);
        }
        for (const pack::Index index : frame.textures) {
            const auto& texture = pack.at<pack::Texture>(index);
            cached(textures_, index, [&] { return makeTexture(gl_, texture, pack[texture.texels]); });
        }
        if (frame.dynamicSize > 0) {
            const GLuint buffer = translate(buffers_, Buffer::Dynamic);
            const auto size = static_cast<GLsizeiptr>(frame.dynamicSize);
            if (size > dynamicCapacity_) gl_.namedBufferData(buffer, size, nullptr, GL_STREAM_DRAW);
            void* target = gl_.mapNamedBufferRange(buffer, 0, size, GL_MAP_WRITE_BIT);
            checkErrors("hold the scene");
            dynamicCapacity_ = std::max(dynamicCapacity_, size);
            copyUploads(frame, target);
            gl_.unmapNamedBuffer(buffer);
        }
        packIdentity_ = pack.identity();
    }

    void clear(const PixelRectangle& pixels, GLbitfield targets, const glm::vec4& colour) const {
        const glm::ivec4 area(pixels.left, pixels.top, pixels.width, pixels.height);
        gl_.viewport(area.x, area.y, area.z, area.w);
        gl_.scissor(area.x, area.y, area.z, area.w);
        gl_.colorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        gl_.depthMask(GL_TRUE);
        gl_.clearColor(colour.r, colour.g, colour.b, colour.a);
        gl_.clear(targets);
    }

    void drawViewport(const Frame& frame, const FrameViewport& viewport) {
        clear(viewport.pixels,
              (viewport.clearsDepth ? GL_DEPTH_BUFFER_BIT : 0) | (viewport.clearsColour ? GL_COLOR_BUFFER_BIT : 0),
              viewport.background);
        const Draw* previous = nullptr;
        std::vector<Attribute> attributes;
        GLuint vertexArray = 0;
        std::size_t unflushed = 0;
        for (const Draw& draw : viewport.draws) {
            if (previous == nullptr || draw.pipeline != previous->pipeline) {
                attributes = attributesOf(frame.pipelines[draw.pipeline]);
                vertexArray = bindPipeline(frame.pipelines[draw.pipeline], attributes);
            }
            if (previous == nullptr || draw.textureSet != previous->textureSet)
                bindTextures(frame.textureSets[draw.textureSet]);
            for (GLuint stage = 0; stage < draw.constants.size(); ++stage) {
                if (previous == nullptr || draw.constants[stage] != previous->constants[stage])
                    gl_.bindBufferRange(GL_UNIFORM_BUFFER, stage, translate(buffers_, Buffer::Dynamic),
                                        static_cast<GLintptr>(draw.constants[stage]), kConstantsBytes);
            }
            drawTriangles(draw, vertexArray, attributes);
            previous = &draw;
            unflushed += draw.indexCount();
            if (unflushed >= kIndicesPerFlush) {
                gl_.flush();
                unflushed = 0;
            }
        }
    }

    GLuint bindPipeline(const Pipeline& pipeline, std::span<const Attribute> attributes) {
        const Shader& shader = cached(shaders_, pipeline, [&] {
            return Shader{makeProgram(gl_, pipeline.shader), makeVertexArray(gl_, attributes)};
        });
        gl_.useProgram(shader.program);
        gl_.bindVertexArray(shader.vertexArray);
        applyRasterState(gl_, pipeline.raster);
        return shader.vertexArray;
    }

    void bindTextures(const TextureSet& set) {
        for (GLuint slot = 0; slot < set.count; ++slot) {
            const TextureBinding& binding = set.slots[slot];
            gl_.bindTextureUnit(slot, textures_.at(binding.texture));
            gl_.bindSampler(slot,
                            cached(samplers_, binding.sampler, [&] { return makeSampler(gl_, binding.sampler); }));
        }
    }

    void drawTriangles(const Draw& draw, GLuint vertexArray, std::span<const Attribute> attributes) const {
        for (GLuint index = 0; index < attributes.size(); ++index) {
            const BufferRange& stream = draw.streams[index];
            gl_.vertexArrayVertexBuffer(vertexArray, index, translate(buffers_, stream.buffer),
                                        static_cast<GLintptr>(stream.offset),
                                        static_cast<GLsizei>(attributes[index].stride));
        }
        gl_.vertexArrayElementBuffer(vertexArray, translate(buffers_, draw.indices.buffer));
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        const auto* firstIndex = reinterpret_cast<const void*>(draw.indices.offset);
        gl_.drawElements(GL_TRIANGLES, static_cast<GLsizei>(draw.indexCount()), GL_UNSIGNED_INT, firstIndex);
    }

    Context context_;
    Functions gl_{context_};
    DeviceDescription description_;
    GLuint framebuffer_ = 0;
    GLuint colour_ = 0;
    GLuint depth_ = 0;
    std::pair<GLsizei, GLsizei> size_;
    Bytes pixels_;
    std::array<GLuint, 2> buffers_{};  // by Buffer
    GLsizeiptr dynamicCapacity_ = 0;
    std::optional<std::uint64_t> packIdentity_;
    std::map<pack::Index, GLuint> textures_;
    std::map<pack::Sampler, GLuint, ByBytes> samplers_;
    // By more than its features: Mesa's shader cache misses on a program that it meets in several states.
    std::map<Pipeline, Shader, ByBytes> shaders_;
};

}  // namespace

std::unique_ptr<Device> openDevice(DeviceKind kind) { return std::make_unique<GlDevice>(kind); }

}  // namespace ogrecook::runtime::gl
