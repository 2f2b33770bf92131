#pragma once

// All that a backend is told: a list of indexed triangle lists, each with its state spelt out.
// Clip space has +Y up; pixels count from the top left. Depth runs from 1 at the near plane to 0 at the far one, where
// a float keeps its precision however near the near plane is. The pipelines' comparisons are mirrored to suit, and
// their constant depth bias is already in the matrices.

#include <memory>
#include <span>
#include <vector>

#include "formats/pack/pack.h"
#include "runtime/frame/memory.h"
#include "runtime/frame/pipeline.h"

namespace ogrecook::runtime {

inline constexpr std::uint32_t kMaxPictureSide = 16384;

// Vulkan takes the offsets of constants in 32 bits, and few devices take a larger buffer.
inline constexpr std::uint64_t kMostUploadBytes = std::uint64_t{2} << 30;

// The strictest alignment that any of the APIs asks of constants.
inline constexpr std::size_t kConstantsAlignment = 256;

struct PixelRectangle {
    std::uint32_t left = 0;
    std::uint32_t top = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

enum class Buffer : std::uint32_t {
    Static,   // the pack's geometry heap
    Dynamic,  // the frame's uploads
};

struct BufferRange {
    Buffer buffer = Buffer::Static;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

struct TextureBinding {
    pack::Index texture = pack::kNone;
    pack::Sampler sampler;  // never Border
};

// The textures of a draw's textured layers, in order.
struct TextureSet {
    std::uint32_t count = 0;
    std::array<TextureBinding, pack::kMaxLayers> slots;

    [[nodiscard]] std::span<const TextureBinding> bindings() const { return std::span(slots).first(count); }
};

struct Draw {
    std::uint32_t pipeline = 0;                       // in Frame::pipelines
    std::array<BufferRange, kMaxAttributes> streams;  // as attributesOf lists them
    BufferRange indices;                              // of 32 bits
    std::array<std::uint64_t, 2>
        constants{};               // of each stage: in the dynamic buffer, at least kConstantsBytes from its end
    std::uint32_t textureSet = 0;  // in Frame::textureSets

    [[nodiscard]] std::uint32_t indexCount() const {
        return static_cast<std::uint32_t>(indices.size / sizeof(std::uint32_t));
    }
};

// The whole picture starts with the frame's background and a depth of 0. A viewport may clear its rectangle again.
struct FrameViewport {
    PixelRectangle pixels;
    bool clearsDepth = true;
    bool clearsColour = true;
    glm::vec4 background{0, 0, 0, 1};
    std::vector<Draw> draws;
};

struct Upload {
    std::uint64_t offset = 0;
    std::span<const std::uint8_t> bytes;
};

// Valid until the stage that built it builds another.
struct Frame {
    const pack::Pack* pack = nullptr;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    glm::vec4 background{0, 0, 0, 1};
    std::vector<Pipeline> pipelines;
    std::vector<TextureSet> textureSets;
    std::vector<FrameViewport> viewports;
    std::vector<pack::Index> textures;  // those that the draws use
    std::vector<Upload> uploads;        // the contents of the dynamic buffer
    std::uint64_t dynamicSize = 0;
    std::unique_ptr<FrameMemory> memory;
};

// Writes the dynamic buffer's contents to `target`, which has room for frame.dynamicSize bytes.
void copyUploads(const Frame& frame, void* target);

struct FrameStatistics {
    std::size_t draws = 0;
    std::size_t triangles = 0;
    std::size_t pipelines = 0;
    std::size_t textures = 0;
};

FrameStatistics statisticsOf(const Frame& frame);

}  // namespace ogrecook::runtime
