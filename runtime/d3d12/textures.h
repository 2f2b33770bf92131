#pragma once

#include <map>

#include "runtime/d3d12/context.h"

namespace ogrecook::runtime::d3d12 {

// The textures of one pack that frames have used so far, and the descriptors of the frame in hand.
class Textures {
public:
    explicit Textures(Context& direct3d) : direct3d_(direct3d) {}

    void forget() { images_.clear(); }
    // Records the upload of those that are new, and sets the descriptor heaps.
    void load(const Frame& frame);
    void bind(const Frame& frame, std::uint32_t textureSet) const;

private:
    Com<ID3D12Resource> upload(const pack::Texture& texture, ByteSpan texels);
    std::size_t stagingRoom(std::size_t size);
    void writeViews(const Frame& frame);
    void writeSamplers(const Frame& frame);

    Context& direct3d_;
    std::map<pack::Index, Com<ID3D12Resource>> images_;
    MappedBuffer staging_;
    std::size_t staged_ = 0;
    DescriptorHeap views_;  // kMaxLayers for each texture set
    DescriptorHeap samplers_;
    std::map<pack::Sampler, std::size_t, ByBytes> samplerPlaces_;
};

}  // namespace ogrecook::runtime::d3d12
