#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/image/blocks.h"
#include "formats/image/image.h"

// Reads PNG, JPEG, TGA, BMP, DDS and PCX. The format is told by content, since real files often
// carry the wrong extension; `name` only labels errors. Gamma and colour profiles are ignored, as
// in OGRE. Errors: image/damaged, image/unsupported (a valid kind that is not read here) and
// image/too-large.
namespace ogrecook {

enum class ImageFormat { Png, Jpeg, Tga, Bmp, Dds, Pcx };

// What the file stores. Decoding copies grey to red, green and blue, gives absent alpha 255, and
// leaves the colour of an alpha-only image black.
enum class Channels { Grey, GreyAlpha, Alpha, Rgb, Rgba };

struct ImageInfo {
    ImageFormat format = ImageFormat::Png;
    uint32_t width = 0;
    uint32_t height = 0;
    Channels channels = Channels::Rgb;
    int bitsPerChannel = 8;
    uint32_t faces = 1;   // 6 for a cube map: +X, -X, +Y, -Y, +Z, -Z
    uint32_t levels = 1;  // stored mipmap levels, the full size included
    uint32_t depth = 1;   // slices of a volume, of which only the first is decoded
    std::optional<BlockFormat> blockFormat;
};

// "PNG", "JPEG" and so on.
std::string_view formatName(ImageFormat format);

// True for a name ending in the usual extension of one of the formats, in any letter case.
bool hasImageExtension(std::string_view name);

// Reads the header only.
ImageInfo describeImage(ByteSpan bytes, std::string_view name);

// The full-size picture of the first face.
Image decodeImage(ByteSpan bytes, std::string_view name);

// The same at full precision in one channel. A PNG is never expanded to RGBA on the way.
GreyImage decodeGreyImage(ByteSpan bytes, std::string_view name);

// Every stored picture; that of a face and a level is at [face * levels + level].
std::vector<Image> decodeSurfaces(ByteSpan bytes, std::string_view name);

// The same pictures as undecoded blocks inside `bytes`. Empty unless ImageInfo::blockFormat is set.
std::vector<ByteSpan> storedBlocks(ByteSpan bytes, std::string_view name);

}  // namespace ogrecook
