#pragma once

// A texture between its files and the pack: decoded and brought to size, but without the mipmaps that it lacks.

#include "converters/cook/texture_table.h"
#include "formats/pack/material.h"

namespace ogrecook {

struct TextureSource {
    pack::Texture layout;  // all but its name and texels
    // For each face, its first levels: at least one, unless there are blocks.
    std::vector<std::vector<Image>> faces;
    Bytes blocks;  // all texels, where a DDS file has them ready

    // Equal for sources that give equal texels, and for no others.
    std::string digest() const;
};

TextureSource sourceFromImages(std::vector<Image> faces, const TextureOptions& options, const PackOptions& packing);
// The file may hold a cube map and mipmaps.
TextureSource sourceFromFile(ByteSpan bytes, std::string_view name, const TextureOptions& options,
                             const PackOptions& packing);

// Makes the remaining levels, and encodes all of them into `texels`, which has the size of the layout.
void encodeTexture(TextureSource source, std::span<uint8_t> texels);

}  // namespace ogrecook
