#include "runtime/d3d12/pipelines.h"

#include "runtime/shader/emit.h"

namespace ogrecook::runtime::d3d12 {
namespace {

constexpr std::array kAttributeFormats{DXGI_FORMAT_R32G32_FLOAT, DXGI_FORMAT_R32G32B32_FLOAT,
                                       DXGI_FORMAT_R8G8B8A8_UNORM};
constexpr std::array kBlendFactors{D3D12_BLEND_ZERO,           D3D12_BLEND_ONE,           D3D12_BLEND_SRC_COLOR,
                                   D3D12_BLEND_INV_SRC_COLOR,  D3D12_BLEND_DEST_COLOR,    D3D12_BLEND_INV_DEST_COLOR,
                                   D3D12_BLEND_SRC_ALPHA,      D3D12_BLEND_INV_SRC_ALPHA, D3D12_BLEND_DEST_ALPHA,
                                   D3D12_BLEND_INV_DEST_ALPHA, D3D12_BLEND_SRC_ALPHA_SAT};
constexpr std::array kBlendOperations{D3D12_BLEND_OP_ADD, D3D12_BLEND_OP_SUBTRACT, D3D12_BLEND_OP_REV_SUBTRACT,
                                      D3D12_BLEND_OP_MIN, D3D12_BLEND_OP_MAX};
constexpr std::array kComparisons{D3D12_COMPARISON_FUNC_NEVER,         D3D12_COMPARISON_FUNC_LESS,
                                  D3D12_COMPARISON_FUNC_EQUAL,         D3D12_COMPARISON_FUNC_LESS_EQUAL,
                                  D3D12_COMPARISON_FUNC_GREATER,       D3D12_COMPARISON_FUNC_NOT_EQUAL,
                                  D3D12_COMPARISON_FUNC_GREATER_EQUAL, D3D12_COMPARISON_FUNC_ALWAYS};
constexpr std::array kCullModes{D3D12_CULL_MODE_NONE, D3D12_CULL_MODE_BACK, D3D12_CULL_MODE_FRONT};

Com<ID3D12RootSignature> makeSignature(const Context& direct3d, std::uint32_t textureCount) {
    std::vector<D3D12_DESCRIPTOR_RANGE> ranges;
    if (textureCount > 0) ranges.push_back({D3D12_DESCRIPTOR_RANGE_TYPE_SRV, textureCount});
    for (UINT slot = 0; slot < textureCount; ++slot) ranges.push_back({D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER, 1, slot});

    std::vector<D3D12_ROOT_PARAMETER> parameters;
    for (const D3D12_SHADER_VISIBILITY stage : {D3D12_SHADER_VISIBILITY_VERTEX, D3D12_SHADER_VISIBILITY_PIXEL}) {
        D3D12_ROOT_PARAMETER& constants = parameters.emplace_back();
        constants.ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV;
        constants.Descriptor = {0, 0};
        constants.ShaderVisibility = stage;
    }
    for (const D3D12_DESCRIPTOR_RANGE& range : ranges) {
        D3D12_ROOT_PARAMETER& table = parameters.emplace_back();
        table.DescriptorTable = {1, &range};
        table.ShaderVisibility = D3D12_SHADER_VISIBILITY_PIXEL;
    }
    const D3D12_ROOT_SIGNATURE_DESC description{static_cast<UINT>(parameters.size()), parameters.data(), 0, nullptr,
                                                D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
    ID3DBlob* serialised = nullptr;
    check(
        direct3d.platform().serialiseRootSignature(&description, D3D_ROOT_SIGNATURE_VERSION_1_0, &serialised, nullptr),
        "lay out a shader");
    const Com<ID3DBlob> blob(serialised);
    return create<ID3D12RootSignature>("lay out a shader", [&](void** made) {
        return direct3d->CreateRootSignature(0, blob->GetBufferPointer(), blob->GetBufferSize(),
                                             IID_ID3D12RootSignature, made);
    });
}

D3D12_RENDER_TARGET_BLEND_DESC blendingOf(const pack::RasterState& raster) {
    return {blends(raster),
            FALSE,
            translate(kBlendFactors, raster.colourBlend.source),
            translate(kBlendFactors, raster.colourBlend.destination),
            translate(kBlendOperations, raster.colourBlend.operation),
            translate(kBlendFactors, raster.alphaBlend.source),
            translate(kBlendFactors, raster.alphaBlend.destination),
            translate(kBlendOperations, raster.alphaBlend.operation),
            D3D12_LOGIC_OP_NOOP,
            static_cast<UINT8>(raster.writeMask)};
}

}  // namespace

ID3D12RootSignature* Pipelines::signatureFor(std::uint32_t textureCount) {
    return cached(signatures_, textureCount, [&] { return makeSignature(direct3d_, textureCount); }).get();
}

ID3D12PipelineState* Pipelines::stateFor(const Pipeline& pipeline) {
    return cached(states_, pipeline, [&] { return makeState(pipeline); }).get();
}

Com<ID3D12PipelineState> Pipelines::makeState(const Pipeline& pipeline) {
    const shader::Program program = shader::programFor(pipeline.shader);
    const std::vector<std::uint32_t> vertex = shader::toDxbc(program.vertex);
    const std::vector<std::uint32_t> pixel = shader::toDxbc(program.pixel);
    std::vector<D3D12_INPUT_ELEMENT_DESC> elements;
    for (const Attribute& attribute : attributesOf(pipeline)) {
        const auto slot = static_cast<UINT>(elements.size());
        elements.push_back({"TEXCOORD", slot, translate(kAttributeFormats, attribute.format), slot});
    }

    const pack::RasterState& raster = pipeline.raster;
    const D3D12_GRAPHICS_PIPELINE_STATE_DESC description{
        .pRootSignature = signatureFor(textureCountOf(pipeline.shader)),
        .VS = {vertex.data(), asBytes(vertex).size()},
        .PS = {pixel.data(), asBytes(pixel).size()},
        .BlendState = {.RenderTarget = {blendingOf(raster)}},
        .SampleMask = ~0U,
        .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                            .CullMode = translate(kCullModes, raster.culling),
                            .FrontCounterClockwise = TRUE,
                            .SlopeScaledDepthBias = raster.slopeBias,
                            .DepthClipEnable = TRUE},
        .DepthStencilState = {static_cast<bool>(raster.depthTest),
                              raster.depthWrite ? D3D12_DEPTH_WRITE_MASK_ALL : D3D12_DEPTH_WRITE_MASK_ZERO,
                              translate(kComparisons, raster.depthComparison)},
        .InputLayout = {elements.data(), static_cast<UINT>(elements.size())},
        .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .NumRenderTargets = 1,
        .RTVFormats = {kColourFormat},
        .DSVFormat = kDepthFormat,
        .SampleDesc = {1, 0}};
    return create<ID3D12PipelineState>("compile a shader", [&](void** made) {
        return direct3d_->CreateGraphicsPipelineState(&description, IID_ID3D12PipelineState, made);
    });
}

}  // namespace ogrecook::runtime::d3d12
