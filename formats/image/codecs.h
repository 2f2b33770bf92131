#pragma once

// The readers behind decode.h, and what they share. Each takes a reader that stands at the start of the file.

#include <array>

#include "formats/base/byte_reader.h"
#include "formats/image/decode.h"

namespace ogrecook::codecs {

ImageInfo describePng(ByteReader file);
Image decodePng(ByteReader file);
GreyImage decodeGreyPng(ByteReader file);

ImageInfo describeJpeg(ByteReader file);
Image decodeJpeg(ByteReader file);

// TGA has no signature: this says whether the header makes sense.
bool looksLikeTga(ByteSpan bytes);
ImageInfo describeTga(ByteReader file);
Image decodeTga(ByteReader file);

ImageInfo describeBmp(ByteReader file);
Image decodeBmp(ByteReader file);

bool looksLikePcx(ByteSpan bytes);
ImageInfo describePcx(ByteReader file);
Image decodePcx(ByteReader file);

ImageInfo describeDds(ByteReader file);
Image decodeDds(ByteReader file);
std::vector<Image> decodeDdsSurfaces(ByteReader file);
std::vector<ByteSpan> storedDdsSurfaces(ByteReader file);

// Refuses a size that is empty or past the limits.
void checkImageSize(const ByteReader& file, uint64_t width, uint64_t height);
// Refuses a header that promises more pixels than the rest of the file can hold, before they are allocated.
void checkRoomForPixels(const ByteReader& file, const ImageInfo& info, uint64_t mostPixelsPerByte);

using Rgba = std::array<uint8_t, kRgbaBytes>;
using Palette = std::array<Rgba, 256>;

// Little-endian pixels of 1 to 4 bytes, with each channel at the bits of a mask. Grey has one mask three times.
struct PackedLayout {
    uint32_t bytesPerPixel = 0;
    std::array<uint32_t, kRgbaBytes> masks{};  // red, green, blue, alpha; 0 for a channel that is absent

    Channels channels() const;
    bool operator==(const PackedLayout&) const = default;
};

inline constexpr PackedLayout kGrey8{1, {0xFF, 0xFF, 0xFF, 0}};
inline constexpr PackedLayout kGreyAlpha8{2, {0xFF, 0xFF, 0xFF, 0xFF00}};
inline constexpr PackedLayout kBgr555{2, {0x7C00, 0x03E0, 0x001F, 0}};
inline constexpr PackedLayout kBgra5551{2, {0x7C00, 0x03E0, 0x001F, 0x8000}};
inline constexpr PackedLayout kBgr8{3, {0xFF0000, 0xFF00, 0xFF, 0}};
inline constexpr PackedLayout kBgrx8{4, {0xFF0000, 0xFF00, 0xFF, 0}};
inline constexpr PackedLayout kBgra8{4, {0xFF0000, 0xFF00, 0xFF, 0xFF000000}};

// Writes one RGBA pixel for each whole pixel of `packed`.
void unpackPixels(ByteSpan packed, const PackedLayout& layout, uint8_t* rgba);
// The same for `count` palette indices of 1, 2, 4 or 8 bits, the first in the highest bits of its byte.
void unpackIndices(ByteSpan packed, uint32_t bitsPerIndex, size_t count, const Palette& palette, uint8_t* rgba);

// Many programs write zeros for an alpha channel that they do not use.
void makeOpaqueIfInvisible(Image& image);

}  // namespace ogrecook::codecs
