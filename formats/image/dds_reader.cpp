#include <algorithm>
#include <glm/gtc/packing.hpp>

#include "formats/image/codecs.h"
#include "formats/image/resize.h"

namespace ogrecook::codecs {
namespace {

constexpr size_t kDdsHeaderSize = 128;
constexpr uint32_t kDdsHasAlpha = 0x1;
constexpr uint32_t kDdsAlphaOnly = 0x2;
constexpr uint32_t kDdsHasFourCc = 0x4;
constexpr uint32_t kDdsIndexed = 0x20;
constexpr uint32_t kDdsLuminance = 0x20000;
constexpr uint32_t kDdsCubeMap = 0x200;
constexpr uint32_t kDdsAllFaces = 0xFC00;
constexpr uint32_t kDdsVolume = 0x200000;
constexpr uint32_t kDx10CubeMap = 0x4;

// Pixels of whole 16- or 32-bit samples, red first.
enum class WideSample { None, Unsigned16, Half, Float };

// One of: blocks, packed pixels or wide samples.
struct DdsEncoding {
    std::optional<BlockFormat> blocks;
    PackedLayout packed;
    WideSample wide = WideSample::None;
    uint32_t wideChannels = 0;

    size_t sampleSize() const { return wide == WideSample::Float ? 4 : 2; }
    size_t pixelSize() const { return wide == WideSample::None ? packed.bytesPerPixel : wideChannels * sampleSize(); }
};

constexpr uint32_t fourCc(const char (&text)[5]) { return text[0] | text[1] << 8 | text[2] << 16 | text[3] << 24; }

constexpr DdsEncoding wideEncoding(WideSample sample, uint32_t channels) { return {{}, {}, sample, channels}; }

// Direct3D 9's formats, by letters or by number.
std::optional<DdsEncoding> encodingOfFourCc(uint32_t code) {
    switch (code) {
        case fourCc("DXT1"): return DdsEncoding{BlockFormat::Bc1};
        case fourCc("DXT2"):
        case fourCc("DXT3"): return DdsEncoding{BlockFormat::Bc2};
        case fourCc("DXT4"):
        case fourCc("DXT5"): return DdsEncoding{BlockFormat::Bc3};
        case fourCc("ATI1"):
        case fourCc("BC4U"): return DdsEncoding{BlockFormat::Bc4};
        case fourCc("ATI2"):
        case fourCc("BC5U"): return DdsEncoding{BlockFormat::Bc5};
        case 36: return wideEncoding(WideSample::Unsigned16, 4);
        case 111: return wideEncoding(WideSample::Half, 1);
        case 112: return wideEncoding(WideSample::Half, 2);
        case 113: return wideEncoding(WideSample::Half, 4);
        case 114: return wideEncoding(WideSample::Float, 1);
        case 115: return wideEncoding(WideSample::Float, 2);
        case 116: return wideEncoding(WideSample::Float, 4);
        default: return std::nullopt;
    }
}

std::optional<DdsEncoding> encodingOfDxgiFormat(uint32_t format) {
    // The typeless, plain and sRGB forms of a format have neighbouring numbers.
    struct Range {
        uint32_t first;
        uint32_t last;
        DdsEncoding encoding;
    };
    static constexpr Range kRanges[] = {
        {1, 2, wideEncoding(WideSample::Float, 4)},
        {5, 6, wideEncoding(WideSample::Float, 3)},
        {9, 10, wideEncoding(WideSample::Half, 4)},
        {11, 11, wideEncoding(WideSample::Unsigned16, 4)},
        {15, 16, wideEncoding(WideSample::Float, 2)},
        {23, 24, {{}, {4, {0x3FF, 0xFFC00, 0x3FF00000, 0xC0000000}}}},
        {27, 29, {{}, {4, {0xFF, 0xFF00, 0xFF0000, 0xFF000000}}}},
        {33, 34, wideEncoding(WideSample::Half, 2)},
        {35, 35, wideEncoding(WideSample::Unsigned16, 2)},
        {41, 41, wideEncoding(WideSample::Float, 1)},
        {48, 49, {{}, {2, {0xFF, 0xFF00, 0, 0}}}},
        {54, 54, wideEncoding(WideSample::Half, 1)},
        {56, 56, {{}, {2, {0xFFFF, 0xFFFF, 0xFFFF, 0}}}},
        {60, 61, {{}, kGrey8}},
        {65, 65, {{}, {1, {0, 0, 0, 0xFF}}}},
        {70, 72, {BlockFormat::Bc1}},
        {73, 75, {BlockFormat::Bc2}},
        {76, 78, {BlockFormat::Bc3}},
        {79, 80, {BlockFormat::Bc4}},
        {82, 83, {BlockFormat::Bc5}},
        {85, 85, {{}, {2, {0xF800, 0x07E0, 0x001F, 0}}}},
        {86, 86, {{}, kBgra5551}},
        {87, 87, {{}, kBgra8}},
        {88, 88, {{}, kBgrx8}},
        {90, 91, {{}, kBgra8}},
        {92, 93, {{}, kBgrx8}},
        {97, 99, {BlockFormat::Bc7}},
        {115, 115, {{}, {2, {0x0F00, 0x00F0, 0x000F, 0xF000}}}},
    };
    for (const Range& range : kRanges) {
        if (format >= range.first && format <= range.last) return range.encoding;
    }
    return std::nullopt;
}

struct DdsPixelFormat {
    uint32_t flags;
    uint32_t fourCc;
    uint32_t bits;
    std::array<uint32_t, kRgbaBytes> masks;
};

struct DdsFile {
    ImageInfo info{ImageFormat::Dds};
    DdsEncoding encoding;
    std::optional<Palette> palette;
};

PackedLayout ddsPackedLayout(const ByteReader& file, const DdsPixelFormat& format) {
    if (format.bits == 0 || format.bits > 32 || format.bits % 8 != 0) {
        file.fail("image/unsupported", fmt::format("a DDS of {} bits a pixel is not read", format.bits));
    }
    PackedLayout layout{format.bits / 8, format.masks};
    if ((format.flags & (kDdsHasAlpha | kDdsAlphaOnly)) == 0) layout.masks[3] = 0;
    if ((format.flags & kDdsLuminance) != 0) layout.masks[1] = layout.masks[2] = layout.masks[0];
    return layout;
}

// `file` stands after the first header.
void readDdsEncoding(ByteReader& file, const DdsPixelFormat& format, DdsFile& dds) {
    if ((format.flags & kDdsIndexed) != 0 && format.bits == 8) {
        dds.palette = loadUnaligned<Palette>(file.take(sizeof(Palette)).data());
        dds.encoding.packed = {1, kBgra8.masks};
    } else if ((format.flags & kDdsHasFourCc) == 0) {
        dds.encoding.packed = ddsPackedLayout(file, format);
    } else if (format.fourCc == fourCc("DX10")) {
        [[maybe_unused]] const auto [dxgiFormat, dimension, flags, layers, alphaMode] =
            file.read<std::array<uint32_t, 5>>();
        const auto encoding = encodingOfDxgiFormat(dxgiFormat);
        if (!encoding) file.fail("image/unsupported", fmt::format("DXGI format {} is not read", dxgiFormat));
        dds.encoding = *encoding;
        if ((flags & kDx10CubeMap) != 0) dds.info.faces = 6;
    } else {
        const auto encoding = encodingOfFourCc(format.fourCc);
        if (!encoding) file.fail("image/unsupported", fmt::format("DDS format {:#x} is not read", format.fourCc));
        dds.encoding = *encoding;
    }
}

void describeDdsChannels(DdsFile& dds) {
    const DdsEncoding& encoding = dds.encoding;
    dds.info.blockFormat = encoding.blocks;
    if (encoding.blocks) {
        const bool isOpaque = encoding.blocks == BlockFormat::Bc4 || encoding.blocks == BlockFormat::Bc5;
        dds.info.channels = isOpaque ? Channels::Rgb : Channels::Rgba;
    } else if (encoding.wide != WideSample::None) {
        dds.info.channels = encoding.wideChannels == 4 ? Channels::Rgba : Channels::Rgb;
        dds.info.bitsPerChannel = static_cast<int>(encoding.sampleSize() * 8);
    } else {
        dds.info.channels = encoding.packed.channels();
        if (encoding.packed.masks[0] == 0xFFFF) dds.info.bitsPerChannel = 16;
    }
}

DdsFile readDdsHeader(ByteReader& file) {
    DdsFile dds;
    file.skip(12);  // signature, header size, and flags that writers set at whim
    dds.info.height = file.read<uint32_t>();
    dds.info.width = file.read<uint32_t>();
    checkImageSize(file, dds.info.width, dds.info.height);
    file.skip(4);  // pitch
    const auto depth = file.read<uint32_t>();
    const auto levels = file.read<uint32_t>();
    file.skip(48);  // reserved, and the pixel format's size
    const auto format = file.read<DdsPixelFormat>();
    file.skip(4);  // first capabilities
    const auto shape = file.read<uint32_t>();
    if ((shape & kDdsCubeMap) != 0) {
        if ((shape & kDdsAllFaces) != kDdsAllFaces) file.fail("image/unsupported", "the cube map lacks some faces");
        dds.info.faces = 6;
    }
    if ((shape & kDdsVolume) != 0) dds.info.depth = std::clamp(depth, 1U, kMaxImageSide);
    dds.info.levels = std::clamp(levels, 1U, mipmapLevelCount(dds.info.width, dds.info.height));
    file.seek(kDdsHeaderSize);
    readDdsEncoding(file, format, dds);
    describeDdsChannels(dds);
    return dds;
}

uint32_t sideAtLevel(uint32_t side, size_t level) { return std::max(1U, side >> level); }

std::vector<ByteSpan> takeDdsSurfaces(ByteReader& file, const DdsFile& dds) {
    std::vector<ByteSpan> surfaces;
    for (uint32_t face = 0; face < dds.info.faces; ++face) {
        for (uint32_t level = 0; level < dds.info.levels; ++level) {
            const uint32_t width = sideAtLevel(dds.info.width, level);
            const uint32_t height = sideAtLevel(dds.info.height, level);
            const size_t size = dds.encoding.blocks ? compressedSize(*dds.encoding.blocks, width, height)
                                                    : dds.encoding.pixelSize() * width * height;
            surfaces.push_back(file.take(size * sideAtLevel(dds.info.depth, level)).first(size));
        }
    }
    return surfaces;
}

uint8_t levelOfWideSample(const uint8_t* sample, WideSample kind) {
    const float value = kind == WideSample::Float  ? loadUnaligned<float>(sample)
                        : kind == WideSample::Half ? glm::unpackHalf1x16(loadUnaligned<uint16_t>(sample))
                                                   : static_cast<float>(loadUnaligned<uint16_t>(sample)) / 65535;
    return value > 0 ? static_cast<uint8_t>(std::lround(std::min(value, 1.0F) * 255)) : 0;
}

Image decodeDdsSurface(ByteSpan stored, const DdsFile& dds, size_t level) {
    const uint32_t width = sideAtLevel(dds.info.width, level);
    const uint32_t height = sideAtLevel(dds.info.height, level);
    const DdsEncoding& encoding = dds.encoding;
    if (encoding.blocks) return decompressBlocks(stored, *encoding.blocks, width, height);
    Image image(width, height);
    if (dds.palette) {
        unpackIndices(stored, 8, image.pixelCount(), *dds.palette, image.pixels.data());
    } else if (encoding.wide == WideSample::None) {
        unpackPixels(stored, encoding.packed, image.pixels.data());
    } else {
        for (size_t pixel = 0; pixel < image.pixelCount(); ++pixel) {
            Rgba colour{0, 0, 0, 255};
            for (size_t channel = 0; channel < encoding.wideChannels; ++channel) {
                const size_t sample = pixel * encoding.wideChannels + channel;
                colour[channel] = levelOfWideSample(&stored[sample * encoding.sampleSize()], encoding.wide);
            }
            storeUnaligned(&image.pixels[pixel * kRgbaBytes], colour);
        }
    }
    return image;
}

}  // namespace

ImageInfo describeDds(ByteReader file) { return readDdsHeader(file).info; }

std::vector<ByteSpan> storedDdsSurfaces(ByteReader file) { return takeDdsSurfaces(file, readDdsHeader(file)); }

Image decodeDds(ByteReader file) {
    const DdsFile dds = readDdsHeader(file);
    return decodeDdsSurface(takeDdsSurfaces(file, dds).front(), dds, 0);
}

std::vector<Image> decodeDdsSurfaces(ByteReader file) {
    const DdsFile dds = readDdsHeader(file);
    std::vector<Image> images;
    for (const ByteSpan stored : takeDdsSurfaces(file, dds)) {
        images.push_back(decodeDdsSurface(stored, dds, images.size() % dds.info.levels));
    }
    return images;
}

}  // namespace ogrecook::codecs
