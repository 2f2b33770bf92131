#include "converters/cook/texture_source.h"

#include <algorithm>
#include <cmath>

#include "formats/base/hash.h"
#include "formats/base/parallel.h"
#include "formats/image/decode.h"
#include "formats/image/resize.h"
#include "formats/pack/texture_layout.h"

namespace ogrecook {
namespace {

using pack::TexelFormat;

void moveGreyToAlpha(Image& image) {
    for (size_t at = 0; at < image.pixels.size(); at += kRgbaBytes) {
        uint8_t* pixel = &image.pixels[at];
        pixel[3] = pixel[0];
        std::fill_n(pixel, 3, 0);
    }
}

void convertToLinearLight(Image& image) {
    std::array<uint8_t, 256> linear{};
    for (size_t level = 0; level < linear.size(); ++level) {
        const double value = static_cast<double>(level) / 255;
        linear[level] = std::lround(255 * (value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4)));
    }
    for (size_t at = 0; at < image.pixels.size(); ++at) {
        if (at % kRgbaBytes != 3) image.pixels[at] = linear[image.pixels[at]];
    }
}

uint32_t sizeLimit(const TextureOptions& options, const PackOptions& packing) {
    return options.exact ? pack::kMaxTextureSide : std::clamp(packing.maxTextureSize, 1U, pack::kMaxTextureSide);
}

TexelFormat chooseFormat(const TextureSource& source, const TextureOptions& options, const PackOptions& packing) {
    if (options.exact || packing.textureEncoding == TextureEncoding::Plain ||
        sizeLimit(options, packing) < pack::kBlockSide)
        return TexelFormat::Rgba8;
    if (packing.textureEncoding != TextureEncoding::Blocks)
        return packing.textureEncoding == TextureEncoding::Bc1 ? TexelFormat::Bc1 : TexelFormat::Bc3;
    const bool opaque = std::ranges::all_of(source.faces, [](const auto& levels) { return isOpaque(levels.front()); });
    return opaque ? TexelFormat::Bc1 : TexelFormat::Bc3;
}

// Sets the layout, and brings the pictures into line with it.
void fit(TextureSource& source, const TextureOptions& options, const PackOptions& packing) {
    pack::Texture& layout = source.layout;
    layout.faces = source.faces.size();
    layout.format = chooseFormat(source, options, packing);
    for (const auto& levels : source.faces) {
        layout.width = std::max(layout.width, levels.front().width);
        layout.height = std::max(layout.height, levels.front().height);
    }
    if (layout.faces > 1) layout.width = layout.height = std::max(layout.width, layout.height);
    const uint32_t limit = sizeLimit(options, packing);
    const uint32_t step = layout.format == TexelFormat::Rgba8 ? 1 : pack::kBlockSide;
    while (std::max(layout.width, layout.height) > limit) {
        layout.width = std::max(layout.width / 2, 1U);
        layout.height = std::max(layout.height / 2, 1U);
    }
    for (uint32_t* side : {&layout.width, &layout.height}) *side = std::min(*side + step - 1, limit) / step * step;
    layout.levels = std::clamp(options.maxLevels, 1U, pack::fullLevelCount(layout.width, layout.height));

    for (auto& levels : source.faces) {
        if (levels.front().width != layout.width || levels.front().height != layout.height)
            levels = {resizeImage(levels.front(), layout.width, layout.height)};
        if (levels.size() > layout.levels) levels.resize(layout.levels);
        if (options.srgb) std::ranges::for_each(levels, convertToLinearLight);
    }
}

// The layout under which a file's blocks go into the pack untouched, if there is one.
std::optional<pack::Texture> layoutOfStoredBlocks(const ImageInfo& info, const TextureOptions& options,
                                                  const PackOptions& packing) {
    const bool isBc1 = info.blockFormat == BlockFormat::Bc1;
    if (!isBc1 && info.blockFormat != BlockFormat::Bc3) return {};
    if (packing.textureEncoding == (isBc1 ? TextureEncoding::Bc3 : TextureEncoding::Bc1) || options.srgb) return {};
    if (info.width % pack::kBlockSide != 0 || info.height % pack::kBlockSide != 0) return {};
    if (std::max(info.width, info.height) > sizeLimit(options, packing)) return {};
    if (info.faces > 1 && info.width != info.height) return {};
    if (info.levels == 1 && options.maxLevels > 1) return {};
    pack::Texture layout;
    layout.format = isBc1 ? TexelFormat::Bc1 : TexelFormat::Bc3;
    layout.width = info.width;
    layout.height = info.height;
    layout.levels = std::min({info.levels, options.maxLevels, pack::fullLevelCount(info.width, info.height)});
    layout.faces = info.faces;
    return layout;
}

}  // namespace

std::string TextureSource::digest() const {
    std::string parts = contentDigest(asBytes(std::span(&layout, 1))) + contentDigest(blocks);
    for (const auto& levels : faces) {
        for (const Image& level : levels) parts += contentDigest(level.pixels);
    }
    return parts;
}

TextureSource sourceFromImages(std::vector<Image> faces, const TextureOptions& options, const PackOptions& packing) {
    TextureSource source;
    for (Image& face : faces) source.faces.emplace_back().push_back(std::move(face));
    fit(source, options, packing);
    return source;
}

TextureSource sourceFromFile(ByteSpan bytes, std::string_view name, const TextureOptions& options,
                             const PackOptions& packing) {
    const ImageInfo info = describeImage(bytes, name);
    TextureSource source;
    if (const std::optional<pack::Texture> layout = layoutOfStoredBlocks(info, options, packing)) {
        source.layout = *layout;
        const std::vector<ByteSpan> stored = storedBlocks(bytes, name);
        for (size_t i = 0; i < stored.size(); ++i) {
            if (i % info.levels < layout->levels)
                source.blocks.insert(source.blocks.end(), stored[i].begin(), stored[i].end());
        }
        return source;
    }
    std::vector<Image> surfaces = decodeSurfaces(bytes, name);
    source.faces.resize(info.faces);
    for (size_t i = 0; i < surfaces.size(); ++i) {
        if (options.greyIsAlpha && info.channels == Channels::Grey) moveGreyToAlpha(surfaces[i]);
        source.faces[i / info.levels].push_back(std::move(surfaces[i]));
    }
    fit(source, options, packing);
    return source;
}

void encodeTexture(TextureSource source, std::span<uint8_t> texels) {
    std::ranges::copy(source.blocks, texels.begin());
    const pack::Texture& layout = source.layout;
    parallelFor(source.faces.size(), [&](size_t face) {
        std::vector<Image>& given = source.faces[face];
        Image image;
        for (uint32_t level = 0; level < layout.levels; ++level) {
            image = level < given.size() ? std::move(given[level]) : halveImage(image);
            uint8_t* target = texels.data() + pack::surfaceOf(layout, face, level).offset;
            if (layout.format == TexelFormat::Rgba8) {
                std::ranges::copy(image.pixels, target);
            } else {
                const BlockFormat format = layout.format == TexelFormat::Bc1 ? BlockFormat::Bc1 : BlockFormat::Bc3;
                std::ranges::copy(compressBlocks(image, format), target);
            }
        }
    });
}

}  // namespace ogrecook
