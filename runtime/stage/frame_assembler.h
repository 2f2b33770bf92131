#pragma once

#include <map>
#include <set>

#include "runtime/stage/shading.h"

namespace ogrecook::runtime {

// Adds draws to a frame, giving their data a place in its buffers. What several draws use is stored once.
class FrameAssembler {
public:
    explicit FrameAssembler(Frame& frame) : frame_(frame) {}

    // To the frame's last viewport.
    void add(const ShadedDraw& shaded);

private:
    BufferRange locate(ByteSpan bytes);
    std::uint64_t upload(ByteSpan bytes, std::size_t alignment);

    Frame& frame_;
    std::uint64_t uploadEnd_ = 0;
    std::map<Pipeline, std::uint32_t, ByBytes> pipelines_;
    std::map<TextureSet, std::uint32_t, ByBytes> textureSets_;
    std::map<std::string_view, std::uint64_t> pixelConstants_;  // by their bytes
    std::map<std::pair<const std::uint8_t*, std::size_t>, std::uint64_t> uploaded_;
    std::set<pack::Index> textures_;
};

}  // namespace ogrecook::runtime
