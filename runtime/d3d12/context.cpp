#include "runtime/d3d12/context.h"

#include "formats/base/diagnostic.h"

namespace ogrecook::runtime::d3d12 {

void check(HRESULT result, std::string_view step) {
    if (SUCCEEDED(result)) return;
    if (result == E_OUTOFMEMORY)
        failEnvironment("device/failed", {}, fmt::format("Direct3D 12 has too little memory to {}", step));
    failEnvironment("device/failed", {},
                    fmt::format("Direct3D 12 cannot {} (error {:#x})", step, static_cast<std::uint32_t>(result)));
}

Context::Context(DeviceKind kind) : platform_(openPlatform(kind)) {
    ID3D12Device* device = platform_.device.get();
    const D3D12_COMMAND_QUEUE_DESC queue{D3D12_COMMAND_LIST_TYPE_DIRECT};
    queue_ = create<ID3D12CommandQueue>(
        "start", [&](void** made) { return device->CreateCommandQueue(&queue, IID_ID3D12CommandQueue, made); });
    allocator_ = create<ID3D12CommandAllocator>("start", [&](void** made) {
        return device->CreateCommandAllocator(queue.Type, IID_ID3D12CommandAllocator, made);
    });
    commands_ = create<ID3D12GraphicsCommandList>("start", [&](void** made) {
        return device->CreateCommandList(0, queue.Type, allocator_.get(), nullptr, IID_ID3D12GraphicsCommandList, made);
    });
    fence_ = create<ID3D12Fence>(
        "start", [&](void** made) { return device->CreateFence(0, D3D12_FENCE_FLAG_NONE, IID_ID3D12Fence, made); });
}

Com<ID3D12Resource> Context::makeResource(D3D12_HEAP_TYPE type, const D3D12_RESOURCE_DESC& description,
                                          D3D12_RESOURCE_STATES state) const {
    const D3D12_HEAP_PROPERTIES heap{type};
    return create<ID3D12Resource>("hold the scene", [&](void** made) {
        return platform_.device->CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &description, state, nullptr,
                                                         IID_ID3D12Resource, made);
    });
}

void Context::reserve(MappedBuffer& buffer, std::size_t size, D3D12_HEAP_TYPE type) const {
    if (size <= buffer.size) return;
    buffer = {};
    buffer.resource = makeResource(
        type,
        {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
         .Width = size,
         .Height = 1,
         .DepthOrArraySize = 1,
         .MipLevels = 1,
         .SampleDesc = {1, 0},
         .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR},
        type == D3D12_HEAP_TYPE_READBACK ? D3D12_RESOURCE_STATE_COPY_DEST : D3D12_RESOURCE_STATE_GENERIC_READ);
    void* bytes = nullptr;
    check(buffer.resource->Map(0, nullptr, &bytes), "hold the scene");
    buffer.bytes = static_cast<std::uint8_t*>(bytes);
    buffer.size = size;
}

void Context::reserve(DescriptorHeap& heap, std::size_t size, D3D12_DESCRIPTOR_HEAP_TYPE type) const {
    if (size <= heap.size) return;
    const bool forShaders =
        type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV || type == D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER;
    const D3D12_DESCRIPTOR_HEAP_DESC description{
        type, static_cast<UINT>(size),
        forShaders ? D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE : D3D12_DESCRIPTOR_HEAP_FLAG_NONE};
    heap = {create<ID3D12DescriptorHeap>("hold the scene",
                                         [&](void** made) {
                                             return platform_.device->CreateDescriptorHeap(
                                                 &description, IID_ID3D12DescriptorHeap, made);
                                         }),
            platform_.device->GetDescriptorHandleIncrementSize(type), size};
}

Com<ID3D12Resource> Context::makeImage(const ImageShape& shape, D3D12_RESOURCE_STATES state) const {
    return makeResource(D3D12_HEAP_TYPE_DEFAULT,
                        {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                         .Width = shape.width,
                         .Height = shape.height,
                         .DepthOrArraySize = static_cast<UINT16>(shape.faces),
                         .MipLevels = static_cast<UINT16>(shape.levels),
                         .Format = shape.format,
                         .SampleDesc = {1, 0},
                         .Flags = shape.flags},
                        state);
}

void Context::begin() {
    if (recording_) commands_->Close();
    recording_ = false;
    check(allocator_->Reset(), "draw");
    check(commands_->Reset(allocator_.get(), nullptr), "draw");
    recording_ = true;
}

void Context::changeState(ID3D12Resource* resource, D3D12_RESOURCE_STATES from, D3D12_RESOURCE_STATES to) const {
    D3D12_RESOURCE_BARRIER barrier{D3D12_RESOURCE_BARRIER_TYPE_TRANSITION};
    barrier.Transition = {resource, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES, from, to};
    commands_->ResourceBarrier(1, &barrier);
}

void Context::submitAndWait() {
    recording_ = false;
    check(commands_->Close(), "draw");
    ID3D12CommandList* list = commands_.get();
    queue_->ExecuteCommandLists(1, &list);
    check(queue_->Signal(fence_.get(), ++submissions_), "draw");
    check(fence_->SetEventOnCompletion(submissions_, platform_.event.get()), "draw");
    platform_.waitFor(platform_.event.get());
    check(platform_.device->GetDeviceRemovedReason(), "draw");
}

D3D12_TEXTURE_COPY_LOCATION inBuffer(const MappedBuffer& buffer, std::size_t offset, const ImageShape& shape,
                                     std::size_t rowBytes) {
    D3D12_TEXTURE_COPY_LOCATION location{buffer.resource.get(), D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT};
    location.PlacedFootprint = {offset, {shape.format, shape.width, shape.height, 1, static_cast<UINT>(rowBytes)}};
    return location;
}

D3D12_TEXTURE_COPY_LOCATION inImage(ID3D12Resource* image, std::uint32_t surface) {
    D3D12_TEXTURE_COPY_LOCATION location{image, D3D12_TEXTURE_COPY_TYPE_SUBRESOURCE_INDEX};
    location.SubresourceIndex = surface;
    return location;
}

}  // namespace ogrecook::runtime::d3d12
