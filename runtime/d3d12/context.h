#pragma once

#include "runtime/d3d12/platform.h"

namespace ogrecook::runtime::d3d12 {

struct MappedBuffer {
    Com<ID3D12Resource> resource;
    std::uint8_t* bytes = nullptr;
    std::size_t size = 0;
};

struct ImageShape {
    DXGI_FORMAT format = DXGI_FORMAT_UNKNOWN;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t levels = 1;
    std::uint32_t faces = 1;
    D3D12_RESOURCE_FLAGS flags = D3D12_RESOURCE_FLAG_NONE;
};

struct DescriptorHeap {
    Com<ID3D12DescriptorHeap> heap;
    std::size_t step = 0;
    std::size_t size = 0;

    [[nodiscard]] D3D12_CPU_DESCRIPTOR_HANDLE forWriting(std::size_t index = 0) const {
        return {heap->GetCPUDescriptorHandleForHeapStart().ptr + index * step};
    }
    [[nodiscard]] D3D12_GPU_DESCRIPTOR_HANDLE forShaders(std::size_t index) const {
        return {heap->GetGPUDescriptorHandleForHeapStart().ptr + index * step};
    }
};

// A device with one queue and one command list.
class Context {
public:
    explicit Context(DeviceKind kind);

    ID3D12Device* operator->() const { return platform_.device.get(); }
    [[nodiscard]] const Platform& platform() const { return platform_; }

    // These replace what they are given, and lose its contents, if it is too small.
    void reserve(MappedBuffer& buffer, std::size_t size, D3D12_HEAP_TYPE type = D3D12_HEAP_TYPE_UPLOAD) const;
    void reserve(DescriptorHeap& heap, std::size_t size, D3D12_DESCRIPTOR_HEAP_TYPE type) const;

    [[nodiscard]] Com<ID3D12Resource> makeImage(const ImageShape& shape, D3D12_RESOURCE_STATES state) const;

    // Starts recording, forgetting whatever was not submitted.
    void begin();
    [[nodiscard]] ID3D12GraphicsCommandList* commands() const { return commands_.get(); }
    void changeState(ID3D12Resource* resource, D3D12_RESOURCE_STATES from, D3D12_RESOURCE_STATES to) const;
    void submitAndWait();

private:
    [[nodiscard]] Com<ID3D12Resource> makeResource(D3D12_HEAP_TYPE type, const D3D12_RESOURCE_DESC& description,
                                                   D3D12_RESOURCE_STATES state) const;

    Platform platform_;
    Com<ID3D12CommandQueue> queue_;
    Com<ID3D12CommandAllocator> allocator_;
    Com<ID3D12GraphicsCommandList> commands_;
    Com<ID3D12Fence> fence_;
    std::uint64_t submissions_ = 0;
    bool recording_ = true;
};

// The two ends of a copy between a buffer and an image. `rowBytes` is a multiple of D3D12_TEXTURE_DATA_PITCH_ALIGNMENT.
D3D12_TEXTURE_COPY_LOCATION inBuffer(const MappedBuffer& buffer, std::size_t offset, const ImageShape& shape,
                                     std::size_t rowBytes);
D3D12_TEXTURE_COPY_LOCATION inImage(ID3D12Resource* image, std::uint32_t surface);

}  // namespace ogrecook::runtime::d3d12
