#include "runtime/d3d12/d3d12_device.h"

#include <optional>
#include <utility>

#include "runtime/d3d12/pipelines.h"
#include "runtime/d3d12/textures.h"

namespace ogrecook::runtime::d3d12 {
namespace {

class Direct3dDevice final : public Device {
public:
    explicit Direct3dDevice(DeviceKind kind) : direct3d_(kind) {
        direct3d_.reserve(colourView_, 1, D3D12_DESCRIPTOR_HEAP_TYPE_RTV);
        direct3d_.reserve(depthView_, 1, D3D12_DESCRIPTOR_HEAP_TYPE_DSV);
    }

    DeviceDescription describe() const override { return direct3d_.platform().description; }

    Image draw(const Frame& frame) override {
        const bool samePack = std::exchange(packIdentity_, std::nullopt) == frame.pack->identity();
        direct3d_.begin();
        resize(frame);
        if (!samePack) loadGeometry(*frame.pack);
        textures_.load(frame);
        direct3d_.reserve(buffer(Buffer::Dynamic), frame.dynamicSize);
        copyUploads(frame, buffer(Buffer::Dynamic).bytes);

        const D3D12_CPU_DESCRIPTOR_HANDLE colour = colourView_.forWriting();
        const D3D12_CPU_DESCRIPTOR_HANDLE depth = depthView_.forWriting();
        direct3d_.commands()->OMSetRenderTargets(1, &colour, FALSE, &depth);
        direct3d_.commands()->IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        enter({.pixels = {0, 0, frame.width, frame.height}, .background = frame.background});
        for (const FrameViewport& viewport : frame.viewports) {
            enter(viewport);
            recordDraws(frame, viewport.draws);
        }
        recordReadBack();
        direct3d_.submitAndWait();
        packIdentity_ = frame.pack->identity();
        return opaquePicture(frame, pixels_.bytes, rowBytes_);
    }

private:
    MappedBuffer& buffer(Buffer which) { return buffers_[static_cast<std::size_t>(which)]; }

    D3D12_GPU_VIRTUAL_ADDRESS addressOf(const BufferRange& range) {
        return buffer(range.buffer).resource->GetGPUVirtualAddress() + range.offset;
    }

    void resize(const Frame& frame) {
        if (shape_.width == frame.width && shape_.height == frame.height) return;
        shape_ = {};
        const ImageShape shape{kColourFormat, frame.width, frame.height, 1, 1, D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
        colour_ = direct3d_.makeImage(shape, D3D12_RESOURCE_STATE_RENDER_TARGET);
        depth_ = direct3d_.makeImage(
            {kDepthFormat, frame.width, frame.height, 1, 1, D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL},
            D3D12_RESOURCE_STATE_DEPTH_WRITE);
        direct3d_->CreateRenderTargetView(colour_.get(), nullptr, colourView_.forWriting());
        direct3d_->CreateDepthStencilView(depth_.get(), nullptr, depthView_.forWriting());
        rowBytes_ = pack::roundUp(frame.width * kRgbaBytes, D3D12_TEXTURE_DATA_PITCH_ALIGNMENT);
        direct3d_.reserve(pixels_, rowBytes_ * frame.height, D3D12_HEAP_TYPE_READBACK);
        shape_ = shape;
    }

    void loadGeometry(const pack::Pack& pack) {
        const ByteSpan geometry = pack.heap(pack::Heap::Geometry);
        textures_.forget();
        direct3d_.reserve(buffer(Buffer::Static), geometry.size());
        std::copy(geometry.begin(), geometry.end(), buffer(Buffer::Static).bytes);
    }

    void enter(const FrameViewport& viewport) const {
        ID3D12GraphicsCommandList* commands = direct3d_.commands();
        const PixelRectangle& pixels = viewport.pixels;
        const D3D12_VIEWPORT mapping{static_cast<float>(pixels.left),
                                     static_cast<float>(pixels.top),
                                     static_cast<float>(pixels.width),
                                     static_cast<float>(pixels.height),
                                     0,
                                     1};
        const D3D12_RECT area{static_cast<LONG>(pixels.left), static_cast<LONG>(pixels.top),
                              static_cast<LONG>(pixels.left + pixels.width),
                              static_cast<LONG>(pixels.top + pixels.height)};
        commands->RSSetViewports(1, &mapping);
        commands->RSSetScissorRects(1, &area);
        if (viewport.clearsColour)
            commands->ClearRenderTargetView(colourView_.forWriting(), &viewport.background.r, 1, &area);
        if (viewport.clearsDepth)
            commands->ClearDepthStencilView(depthView_.forWriting(), D3D12_CLEAR_FLAG_DEPTH, 0, 0, 1, &area);
    }

    void recordDraws(const Frame& frame, std::span<const Draw> draws) {
        ID3D12GraphicsCommandList* commands = direct3d_.commands();
        const Draw* previous = nullptr;
        std::vector<Attribute> attributes;
        auto useDepth = [this, state = D3D12_RESOURCE_STATE_DEPTH_WRITE](D3D12_RESOURCE_STATES wanted) mutable {
            if (state != wanted) direct3d_.changeState(depth_.get(), std::exchange(state, wanted), wanted);
        };
        for (const Draw& draw : draws) {
            // Another root signature forgets the arguments.
            const bool fresh = previous == nullptr || draw.pipeline != previous->pipeline;
            if (fresh) {
                const Pipeline& pipeline = frame.pipelines[draw.pipeline];
                commands->SetGraphicsRootSignature(pipelines_.signatureFor(textureCountOf(pipeline.shader)));
                commands->SetPipelineState(pipelines_.stateFor(pipeline));
                attributes = attributesOf(pipeline);
                useDepth(pipeline.raster.depthWrite ? D3D12_RESOURCE_STATE_DEPTH_WRITE
                                                    : D3D12_RESOURCE_STATE_DEPTH_READ);
            }
            for (const UINT stage : {VertexConstantsParameter, PixelConstantsParameter}) {
                if (fresh || draw.constants[stage] != previous->constants[stage])
                    commands->SetGraphicsRootConstantBufferView(stage,
                                                                addressOf({Buffer::Dynamic, draw.constants[stage]}));
            }
            if (fresh || draw.textureSet != previous->textureSet) textures_.bind(frame, draw.textureSet);
            previous = &draw;

            std::array<D3D12_VERTEX_BUFFER_VIEW, kMaxAttributes> streams{};
            for (std::size_t index = 0; index < attributes.size(); ++index)
                streams[index] = {addressOf(draw.streams[index]), static_cast<UINT>(draw.streams[index].size),
                                  attributes[index].stride};
            commands->IASetVertexBuffers(0, static_cast<UINT>(attributes.size()), streams.data());
            const D3D12_INDEX_BUFFER_VIEW indices{addressOf(draw.indices), static_cast<UINT>(draw.indices.size),
                                                  DXGI_FORMAT_R32_UINT};
            commands->IASetIndexBuffer(&indices);
            commands->DrawIndexedInstanced(draw.indexCount(), 1, 0, 0, 0);
        }
        useDepth(D3D12_RESOURCE_STATE_DEPTH_WRITE);
    }

    void recordReadBack() const {
        const auto source = inImage(colour_.get(), 0);
        const auto target = inBuffer(pixels_, 0, shape_, rowBytes_);
        direct3d_.changeState(colour_.get(), D3D12_RESOURCE_STATE_RENDER_TARGET, D3D12_RESOURCE_STATE_COPY_SOURCE);
        direct3d_.commands()->CopyTextureRegion(&target, 0, 0, 0, &source, nullptr);
        direct3d_.changeState(colour_.get(), D3D12_RESOURCE_STATE_COPY_SOURCE, D3D12_RESOURCE_STATE_RENDER_TARGET);
    }

    Context direct3d_;
    Pipelines pipelines_{direct3d_};
    Textures textures_{direct3d_};
    ImageShape shape_;
    Com<ID3D12Resource> colour_;
    Com<ID3D12Resource> depth_;
    DescriptorHeap colourView_;
    DescriptorHeap depthView_;
    MappedBuffer pixels_;
    std::size_t rowBytes_ = 0;
    std::array<MappedBuffer, 2> buffers_;        // by Buffer
    std::optional<std::uint64_t> packIdentity_;  // unset by a frame that failed, which may have left uploads half done
};

}  // namespace

std::unique_ptr<Device> openDevice(DeviceKind kind) { return std::make_unique<Direct3dDevice>(kind); }

}  // namespace ogrecook::runtime::d3d12
