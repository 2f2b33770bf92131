#include "formats/image/codecs.h"

#include <bit>

namespace ogrecook::codecs {
namespace {

template <size_t kStride, bool kHasAlpha>
void unpackBgrBytes(const uint8_t* source, size_t count, uint8_t* rgba) {
    for (size_t pixel = 0; pixel < count; ++pixel, source += kStride, rgba += kRgbaBytes) {
        const uint32_t alpha = kHasAlpha ? source[kStride - 1] : 255;
        storeUnaligned<uint32_t>(rgba, source[2] | source[1] << 8 | source[0] << 16 | alpha << 24);
    }
}

void unpackChannel(ByteSpan packed, uint32_t bytesPerPixel, uint32_t mask, uint8_t absent, uint8_t* target) {
    const int shift = mask == 0 ? 0 : std::countr_zero(mask);
    const float scale = mask == 0 ? 0 : 255.0F / static_cast<float>(mask >> shift);
    const float rounding = mask == 0 ? absent : 0.5F;
    for (size_t at = 0; at + bytesPerPixel <= packed.size(); at += bytesPerPixel, target += kRgbaBytes) {
        uint32_t word = 0;
        for (uint32_t byte = 0; byte < bytesPerPixel; ++byte) word |= uint32_t{packed[at + byte]} << (8 * byte);
        *target = static_cast<uint8_t>(static_cast<float>((word & mask) >> shift) * scale + rounding);
    }
}

}  // namespace

void checkImageSize(const ByteReader& file, uint64_t width, uint64_t height) {
    if (width == 0 || height == 0) file.fail("image/damaged", fmt::format("the image is {}x{}", width, height));
    if (width > kMaxImageSide || height > kMaxImageSide || width * height > kMaxImagePixels) {
        file.fail("image/too-large", fmt::format("the image is {}x{}; the limits are {} a side and {} pixels", width,
                                                 height, kMaxImageSide, kMaxImagePixels));
    }
}

void checkRoomForPixels(const ByteReader& file, const ImageInfo& info, uint64_t mostPixelsPerByte) {
    if (uint64_t{info.width} * info.height > file.remaining() * mostPixelsPerByte) {
        file.fail("file/truncated",
                  fmt::format("{} bytes cannot hold an image of {}x{}", file.remaining(), info.width, info.height));
    }
}

Channels PackedLayout::channels() const {
    const auto [red, green, blue, alpha] = masks;
    if ((red | green | blue) == 0) return Channels::Alpha;
    if (red == green && red == blue) return alpha != 0 ? Channels::GreyAlpha : Channels::Grey;
    return alpha != 0 ? Channels::Rgba : Channels::Rgb;
}

void unpackPixels(ByteSpan packed, const PackedLayout& layout, uint8_t* rgba) {
    if (layout == kBgr8) return unpackBgrBytes<3, false>(packed.data(), packed.size() / 3, rgba);
    if (layout == kBgrx8) return unpackBgrBytes<4, false>(packed.data(), packed.size() / 4, rgba);
    if (layout == kBgra8) return unpackBgrBytes<4, true>(packed.data(), packed.size() / 4, rgba);
    for (size_t channel = 0; channel < kRgbaBytes; ++channel) {
        unpackChannel(packed, layout.bytesPerPixel, layout.masks[channel], channel == 3 ? 255 : 0, rgba + channel);
    }
}

void unpackIndices(ByteSpan packed, uint32_t bitsPerIndex, size_t count, const Palette& palette, uint8_t* rgba) {
    const uint32_t mask = (1U << bitsPerIndex) - 1;
    for (size_t pixel = 0; pixel < count; ++pixel) {
        const size_t bit = pixel * bitsPerIndex;
        storeUnaligned(rgba + pixel * kRgbaBytes, palette[packed[bit / 8] >> (8 - bitsPerIndex - bit % 8) & mask]);
    }
}

void makeOpaqueIfInvisible(Image& image) {
    for (size_t at = 3; at < image.pixels.size(); at += kRgbaBytes) {
        if (image.pixels[at] != 0) return;
    }
    for (size_t at = 3; at < image.pixels.size(); at += kRgbaBytes) image.pixels[at] = 255;
}

}  // namespace ogrecook::codecs
