#include "runtime/vulkan/context.h"

#include "formats/base/diagnostic.h"

namespace ogrecook::runtime::vulkan {
namespace {

Owned<VkInstance> createInstance() {
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "ogrecook", .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    const PFN_vkCreateInstance create = findFunction(nullptr, "vkCreateInstance");
    VkInstance instance = VK_NULL_HANDLE;
    check(create(&info, nullptr, &instance), "start");
    const PFN_vkDestroyInstance destroy = findFunction(instance, "vkDestroyInstance");
    return {instance, [destroy](VkInstance owned) { destroy(owned, nullptr); }};
}

}  // namespace

Context::Context(DeviceKind kind)
    : instance_(createInstance()), vk_{instance_}, chosen_(choosePhysicalDevice(instance_, kind, "Vulkan")) {
    vk_.getPhysicalDeviceProperties(chosen_.handle, &properties_);
    vk_.getPhysicalDeviceMemoryProperties(chosen_.handle, &memory_);
    if (properties_.apiVersion < VK_API_VERSION_1_1)
        failEnvironment("device/start", {}, fmt::format("{} lacks Vulkan 1.1", chosen_.description.name),
                        "use --device software");

    const std::uint32_t family = graphicsFamily();
    createDevice(family);
    vk_.getDeviceQueue(device_, family, 0, &queue_);
    commandPool_ = make(vk_.createCommandPool, vk_.destroyCommandPool,
                        {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = family});
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = commandPool_, .commandBufferCount = 1};
    check(vk_.allocateCommandBuffers(device_, &info, &commands_), "start");
}

std::uint32_t Context::graphicsFamily() const {
    std::array<VkQueueFamilyProperties, 16> families{};
    std::uint32_t count = families.size();
    vk_.getPhysicalDeviceQueueFamilyProperties(chosen_.handle, &count, families.data());
    for (std::uint32_t family = 0; family < count; ++family) {
        if ((families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) return family;
    }
    failEnvironment("device/start", {}, fmt::format("{} cannot draw", chosen_.description.name),
                    "use --device software");
}

void Context::createDevice(std::uint32_t family) {
    VkPhysicalDeviceFeatures offered{};
    vk_.getPhysicalDeviceFeatures(chosen_.handle, &offered);
    features_ = {.fullDrawIndexUint32 = offered.fullDrawIndexUint32,
                 .samplerAnisotropy = offered.samplerAnisotropy,
                 .textureCompressionBC = offered.textureCompressionBC};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = family,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &features_};
    VkDevice device = VK_NULL_HANDLE;
    check(vk_.createDevice(chosen_.handle, &info, nullptr, &device), "start its device");
    device_ = {device, [destroy = vk_.destroyDevice](VkDevice owned) { destroy(owned, nullptr); }};
}

Owned<VkDeviceMemory> Context::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags required,
                                        VkMemoryPropertyFlags wished) const {
    if (allocations_ == limits().maxMemoryAllocationCount) {
        failEnvironment(
            "device/failed", {},
            fmt::format("{} holds no more than {} textures and buffers", chosen_.description.name, allocations_),
            "use --device software");
    }
    for (const VkMemoryPropertyFlags flags : {required | wished, required}) {
        for (std::uint32_t type = 0; type < memory_.memoryTypeCount; ++type) {
            if (((needs.memoryTypeBits >> type) & 1U) == 0 ||
                (memory_.memoryTypes[type].propertyFlags & flags) != flags)
                continue;
            const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
            VkDeviceMemory memory = VK_NULL_HANDLE;
            check(vk_.allocateMemory(device_, &info, nullptr, &memory), "hold the scene");
            ++allocations_;
            return {memory, [this](VkDeviceMemory owned) {
                        vk_.freeMemory(device_, owned, nullptr);
                        --allocations_;
                    }};
        }
    }
    failEnvironment("device/failed", {}, "Vulkan has no memory of the kind needed");
}

void Context::reserve(MappedBuffer& buffer, std::size_t size, VkBufferUsageFlags usage) const {
    if (size <= buffer.size) return;
    buffer = {};
    buffer.handle = make(vk_.createBuffer, vk_.destroyBuffer,
                         {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage});
    VkMemoryRequirements needs{};
    vk_.getBufferMemoryRequirements(device_, buffer.handle, &needs);
    const bool readBack = (usage & VK_BUFFER_USAGE_TRANSFER_DST_BIT) != 0;
    buffer.memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                             readBack ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : 0);
    check(vk_.bindBufferMemory(device_, buffer.handle, buffer.memory, 0), "hold the scene");
    void* bytes = nullptr;
    check(vk_.mapMemory(device_, buffer.memory, 0, VK_WHOLE_SIZE, 0, &bytes), "hold the scene");
    buffer.bytes = static_cast<std::uint8_t*>(bytes);
    buffer.size = size;
}

DeviceImage Context::makeImage(const ImageShape& shape) const {
    const bool cube = shape.faces > 1;
    const std::uint32_t limit =
        cube ? properties_.limits.maxImageDimensionCube : properties_.limits.maxImageDimension2D;
    if (std::max(shape.width, shape.height) > limit)
        failEnvironment("device/failed", {},
                        fmt::format("{} takes no image over {} pixels a side", chosen_.description.name, limit));

    DeviceImage image;
    image.handle = make(vk_.createImage, vk_.destroyImage,
                        {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                         .flags = cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
                         .imageType = VK_IMAGE_TYPE_2D,
                         .format = shape.format,
                         .extent = {shape.width, shape.height, 1},
                         .mipLevels = shape.levels,
                         .arrayLayers = shape.faces,
                         .samples = VK_SAMPLE_COUNT_1_BIT,
                         .usage = shape.usage});
    VkMemoryRequirements needs{};
    vk_.getImageMemoryRequirements(device_, image.handle, &needs);
    image.memory = allocate(needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vk_.bindImageMemory(device_, image.handle, image.memory, 0), "hold an image");
    const VkImageAspectFlags aspect =
        shape.format == VK_FORMAT_D32_SFLOAT ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    image.view = make(vk_.createImageView, vk_.destroyImageView,
                      {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                       .image = image.handle,
                       .viewType = cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D,
                       .format = shape.format,
                       .subresourceRange = {aspect, 0, shape.levels, 0, shape.faces}});
    return image;
}

void Context::begin() const {
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vk_.resetCommandPool(device_, commandPool_, 0), "draw");
    check(vk_.beginCommandBuffer(commands_, &info), "draw");
}

void Context::submitAndWait() const {
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands_};
    check(vk_.endCommandBuffer(commands_), "draw");
    check(vk_.queueSubmit(queue_, 1, &info, VK_NULL_HANDLE), "draw");
    check(vk_.queueWaitIdle(queue_), "draw");
}

}  // namespace ogrecook::runtime::vulkan
