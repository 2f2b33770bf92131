#pragma once

#include <map>

#include "runtime/vulkan/context.h"

namespace ogrecook::runtime::vulkan {

// The textures of one pack that frames have used so far, and the samplers of any.
class Textures {
public:
    explicit Textures(const Context& vk) : vk_(vk) {}

    void forget() { images_.clear(); }
    // Records the upload of those that are new. They are ready for commands recorded afterwards.
    void load(const Frame& frame);
    VkDescriptorImageInfo descriptorOf(const TextureBinding& binding);

private:
    DeviceImage upload(const pack::Texture& texture, ByteSpan texels);
    std::size_t stage(ByteSpan bytes);

    const Context& vk_;
    std::map<pack::Index, DeviceImage> images_;
    std::map<pack::Sampler, Owned<VkSampler>, ByBytes> samplers_;
    MappedBuffer staging_;
    std::size_t staged_ = 0;
};

}  // namespace ogrecook::runtime::vulkan
