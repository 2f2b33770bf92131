#pragma once

#include <map>

#include "runtime/d3d12/context.h"

namespace ogrecook::runtime::d3d12 {

inline constexpr DXGI_FORMAT kColourFormat = DXGI_FORMAT_R8G8B8A8_UNORM;
inline constexpr DXGI_FORMAT kDepthFormat = DXGI_FORMAT_D32_FLOAT;

// A root signature's parameters. Each sampler has a table of its own, so that the sampler heap, which is small, needs
// each only once.
enum RootParameter : UINT {
    VertexConstantsParameter,
    PixelConstantsParameter,
    TexturesParameter,
    FirstSamplerParameter
};

// Root signatures and pipeline states, each made on first use.
class Pipelines {
public:
    explicit Pipelines(const Context& direct3d) : direct3d_(direct3d) {}

    ID3D12RootSignature* signatureFor(std::uint32_t textureCount);
    ID3D12PipelineState* stateFor(const Pipeline& pipeline);

private:
    Com<ID3D12PipelineState> makeState(const Pipeline& pipeline);

    const Context& direct3d_;
    std::map<std::uint32_t, Com<ID3D12RootSignature>> signatures_;
    std::map<Pipeline, Com<ID3D12PipelineState>, ByBytes> states_;
};

}  // namespace ogrecook::runtime::d3d12
