#include "runtime/d3d12/textures.h"

#include <utility>

#include "formats/pack/texture_layout.h"
#include "runtime/d3d12/pipelines.h"

namespace ogrecook::runtime::d3d12 {
namespace {

constexpr std::array kTexelFormats{DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_BC1_UNORM, DXGI_FORMAT_BC3_UNORM};
constexpr std::array kAddressModes{D3D12_TEXTURE_ADDRESS_MODE_WRAP, D3D12_TEXTURE_ADDRESS_MODE_MIRROR,
                                   D3D12_TEXTURE_ADDRESS_MODE_CLAMP};

D3D12_SAMPLER_DESC samplerOf(const pack::Sampler& sampler) {
    // A limit of 0 would leave nothing minified.
    constexpr float kFirstLevelOnly = 0.25F;
    const unsigned filter =
        (sampler.minify == pack::Filter::Linear ? D3D12_FILTER_MIN_LINEAR_MAG_MIP_POINT : 0) |
        (sampler.magnify == pack::Filter::Linear ? D3D12_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT : 0) |
        (sampler.mip == pack::MipFilter::Linear ? D3D12_FILTER_MIN_MAG_POINT_MIP_LINEAR : 0);
    return {.Filter = sampler.anisotropy > 1 ? D3D12_FILTER_ANISOTROPIC : static_cast<D3D12_FILTER>(filter),
            .AddressU = translate(kAddressModes, sampler.addressU),
            .AddressV = translate(kAddressModes, sampler.addressV),
            .AddressW = D3D12_TEXTURE_ADDRESS_MODE_WRAP,
            .MipLODBias = sampler.mipBias,
            .MaxAnisotropy = sampler.anisotropy,
            .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
            .MaxLOD = sampler.mip == pack::MipFilter::None ? kFirstLevelOnly : std::numeric_limits<float>::max()};
}

D3D12_SHADER_RESOURCE_VIEW_DESC viewOf(const pack::Texture& texture) {
    D3D12_SHADER_RESOURCE_VIEW_DESC view{
        translate(kTexelFormats, texture.format),
        texture.faces > 1 ? D3D12_SRV_DIMENSION_TEXTURECUBE : D3D12_SRV_DIMENSION_TEXTURE2D,
        D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    if (texture.faces > 1) {
        view.TextureCube = {0, texture.levels};
    } else {
        view.Texture2D = {0, texture.levels};
    }
    return view;
}

}  // namespace

void Textures::load(const Frame& frame) {
    if (frame.textures.empty()) return;
    staged_ = 0;
    for (const pack::Index index : frame.textures) {
        const auto& texture = frame.pack->at<pack::Texture>(index);
        cached(images_, index, [&] { return upload(texture, (*frame.pack)[texture.texels]); });
    }
    writeViews(frame);
    writeSamplers(frame);
    std::array heaps{views_.heap.get(), samplers_.heap.get()};
    direct3d_.commands()->SetDescriptorHeaps(heaps.size(), heaps.data());
}

void Textures::bind(const Frame& frame, std::uint32_t textureSet) const {
    const TextureSet& set = frame.textureSets[textureSet];
    ID3D12GraphicsCommandList* commands = direct3d_.commands();
    if (set.count > 0)
        commands->SetGraphicsRootDescriptorTable(TexturesParameter, views_.forShaders(textureSet * pack::kMaxLayers));
    for (UINT slot = 0; slot < set.count; ++slot)
        commands->SetGraphicsRootDescriptorTable(FirstSamplerParameter + slot,
                                                 samplers_.forShaders(samplerPlaces_.at(set.slots[slot].sampler)));
}

void Textures::writeViews(const Frame& frame) {
    direct3d_.reserve(views_, frame.textureSets.size() * pack::kMaxLayers, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV);
    for (std::size_t set = 0; set < frame.textureSets.size(); ++set) {
        std::size_t place = set * pack::kMaxLayers;
        for (const TextureBinding& binding : frame.textureSets[set].bindings()) {
            const auto view = viewOf(frame.pack->at<pack::Texture>(binding.texture));
            direct3d_->CreateShaderResourceView(images_.at(binding.texture).get(), &view, views_.forWriting(place++));
        }
    }
}

void Textures::writeSamplers(const Frame& frame) {
    samplerPlaces_.clear();
    for (const TextureSet& set : frame.textureSets) {
        for (const TextureBinding& binding : set.bindings())
            samplerPlaces_.try_emplace(binding.sampler, samplerPlaces_.size());
    }
    direct3d_.reserve(samplers_, samplerPlaces_.size(), D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER);
    for (const auto& [sampler, place] : samplerPlaces_) {
        const D3D12_SAMPLER_DESC description = samplerOf(sampler);
        direct3d_->CreateSampler(&description, samplers_.forWriting(place));
    }
}

Com<ID3D12Resource> Textures::upload(const pack::Texture& texture, ByteSpan texels) {
    const DXGI_FORMAT format = translate(kTexelFormats, texture.format);
    const std::uint32_t unit = texture.format == pack::TexelFormat::Rgba8 ? 1 : pack::kBlockSide;
    Com<ID3D12Resource> image = direct3d_.makeImage(
        {format, texture.width, texture.height, texture.levels, texture.faces}, D3D12_RESOURCE_STATE_COPY_DEST);
    for (std::uint32_t index = 0; index < texture.faces * texture.levels; ++index) {
        const pack::Surface surface = pack::surfaceOf(texture, index / texture.levels, index % texture.levels);
        const std::size_t pitch = pack::roundUp(surface.rowBytes, D3D12_TEXTURE_DATA_PITCH_ALIGNMENT);
        const std::size_t offset = stagingRoom(pitch * surface.rows);
        for (std::size_t row = 0; row < surface.rows; ++row)
            std::memcpy(staging_.bytes + offset + row * pitch, &texels[surface.offset + row * surface.rowBytes],
                        surface.rowBytes);

        const ImageShape wholeBlocks{format, static_cast<std::uint32_t>(pack::roundUp(surface.width, unit)),
                                     surface.rows * unit};
        const auto source = inBuffer(staging_, offset, wholeBlocks, pitch);
        const auto target = inImage(image.get(), index);
        direct3d_.commands()->CopyTextureRegion(&target, 0, 0, 0, &source, nullptr);
    }
    direct3d_.changeState(image.get(), D3D12_RESOURCE_STATE_COPY_DEST, D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE);
    return image;
}

std::size_t Textures::stagingRoom(std::size_t size) {
    if (staged_ > 0 && staged_ + size > staging_.size) {
        direct3d_.submitAndWait();
        direct3d_.begin();
        staged_ = 0;
    }
    direct3d_.reserve(staging_, std::max(size, kStagingBytes));
    return std::exchange(staged_, staged_ + pack::roundUp(size, D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT));
}

}  // namespace ogrecook::runtime::d3d12
