#pragma once

#include <functional>

#include "runtime/vulkan/functions.h"

namespace ogrecook::runtime::vulkan {

// A handle that is destroyed with this object.
template <typename Handle>
class Owned {
public:
    Owned() = default;
    Owned(Handle handle, std::function<void(Handle)> destroy) : owner_(handle, std::move(destroy)) {}

    operator Handle() const { return owner_.get(); }

private:
    std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>> owner_;
};

struct MappedBuffer {
    Owned<VkDeviceMemory> memory;
    Owned<VkBuffer> handle;
    std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
};

struct DeviceImage {
    Owned<VkDeviceMemory> memory;
    Owned<VkImage> handle;
    Owned<VkImageView> view;
};

struct ImageShape {
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkImageUsageFlags usage = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t levels = 1;
    std::uint32_t faces = 1;
};

// A Vulkan 1.1 device with one queue and one command buffer. It must outlive what it makes.
class Context {
public:
    explicit Context(DeviceKind kind);
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;

    const Functions* operator->() const { return &vk_; }
    [[nodiscard]] VkDevice device() const { return device_; }
    [[nodiscard]] const DeviceDescription& description() const { return chosen_.description; }
    [[nodiscard]] const VkPhysicalDeviceFeatures& features() const { return features_; }
    [[nodiscard]] const VkPhysicalDeviceLimits& limits() const { return properties_.limits; }

    template <typename Handle>
    using Destroy = void (*)(VkDevice, Handle, const VkAllocationCallbacks*);

    template <typename Handle>
    Owned<Handle> own(Handle handle, Destroy<Handle> destroy) const {
        return {handle, [this, destroy](Handle owned) { destroy(device_, owned, nullptr); }};
    }
    // make(vk->createSampler, vk->destroySampler, info)
    template <typename Handle, typename Info>
    Owned<Handle> make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                       Destroy<Handle> destroy, const std::type_identity_t<Info>& info) const {
        Handle handle = VK_NULL_HANDLE;
        check(create(device_, &info, nullptr, &handle), "hold the scene");
        return own(handle, destroy);
    }

    // Replaces the buffer, and loses its contents, if it is smaller than `size`.
    void reserve(MappedBuffer& buffer, std::size_t size, VkBufferUsageFlags usage) const;
    [[nodiscard]] DeviceImage makeImage(const ImageShape& shape) const;

    // Starts recording, forgetting whatever was not submitted.
    void begin() const;
    [[nodiscard]] VkCommandBuffer commands() const { return commands_; }
    void submitAndWait() const;

private:
    void createDevice(std::uint32_t family);
    [[nodiscard]] std::uint32_t graphicsFamily() const;
    [[nodiscard]] Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                                                 VkMemoryPropertyFlags wished) const;

    Owned<VkInstance> instance_;
    Functions vk_;
    ChosenDevice chosen_;
    VkPhysicalDeviceFeatures features_{};
    VkPhysicalDeviceProperties properties_{};
    VkPhysicalDeviceMemoryProperties memory_{};
    mutable std::uint32_t allocations_ = 0;
    Owned<VkDevice> device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    Owned<VkCommandPool> commandPool_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
};

}  // namespace ogrecook::runtime::vulkan
