#include <algorithm>

#include "formats/image/codecs.h"

namespace ogrecook::codecs {
namespace {

constexpr size_t kPcxHeaderSize = 128;
constexpr uint8_t kPcxSignature = 0x0A;
constexpr uint8_t kNewestPcxVersion = 5;
constexpr uint8_t kPcxRunFlags = 0xC0;
constexpr size_t kPcxPaletteSize = size_t{256} * 3;
constexpr uint64_t kMostPcxPixelsPerByte = 32;

struct PcxHeader {
    ImageInfo info{ImageFormat::Pcx};
    size_t planes = 0;  // 1 for palette indices, else one a channel
    size_t planeSize = 0;
};

PcxHeader readPcxHeader(ByteReader& file) {
    file.skip(3);  // signature, version, encoding
    const auto bits = file.read<uint8_t>();
    const int left = file.read<uint16_t>();
    const int top = file.read<uint16_t>();
    PcxHeader header;
    header.info.width = std::max(0, file.read<uint16_t>() - left + 1);
    header.info.height = std::max(0, file.read<uint16_t>() - top + 1);
    checkImageSize(file, header.info.width, header.info.height);
    file.skip(53);  // resolution, the palette of 16 colours, reserved
    header.planes = file.read<uint8_t>();
    header.planeSize = file.read<uint16_t>();
    if (bits != 8 || (header.planes != 1 && header.planes != 3 && header.planes != 4)) {
        file.fail("image/unsupported", fmt::format("a PCX of {} planes of {} bits is not read", header.planes, bits));
    }
    if (header.planeSize < header.info.width) file.fail("image/damaged", "the PCX's rows are shorter than its width");
    if (header.planes == 4) header.info.channels = Channels::Rgba;
    file.seek(kPcxHeaderSize);
    return header;
}

Bytes expandPcxRuns(ByteReader& file, size_t size) {
    Bytes bytes;
    while (bytes.size() < size) {
        const auto first = file.read<uint8_t>();
        if ((first & kPcxRunFlags) == kPcxRunFlags) {
            bytes.insert(bytes.end(), first & ~kPcxRunFlags, file.read<uint8_t>());
        } else {
            bytes.push_back(first);
        }
    }
    return bytes;
}

}  // namespace

bool looksLikePcx(ByteSpan bytes) {
    return bytes.size() >= 3 && bytes[0] == kPcxSignature && bytes[1] <= kNewestPcxVersion && bytes[2] == 1;
}

ImageInfo describePcx(ByteReader file) { return readPcxHeader(file).info; }

Image decodePcx(ByteReader file) {
    const PcxHeader header = readPcxHeader(file);
    checkRoomForPixels(file, header.info, kMostPcxPixelsPerByte);
    const size_t rowSize = header.planes * header.planeSize;
    const Bytes planes = expandPcxRuns(file, rowSize * header.info.height);
    Palette palette{};
    if (header.planes == 1) {
        file.require(kPcxPaletteSize);
        constexpr PackedLayout kRgb8{3, {0xFF, 0xFF00, 0xFF0000, 0}};
        unpackPixels(file.peek().last(kPcxPaletteSize), kRgb8, reinterpret_cast<uint8_t*>(&palette));
    }

    Image image(header.info.width, header.info.height);
    for (uint32_t y = 0; y < image.height; ++y) {
        const ByteSpan row = ByteSpan(planes).subspan(y * rowSize, rowSize);
        if (header.planes == 1) {
            unpackIndices(row, 8, image.width, palette, image.at(0, y));
            continue;
        }
        for (uint32_t x = 0; x < image.width; ++x) {
            for (size_t plane = 0; plane < kRgbaBytes; ++plane) {
                image.at(x, y)[plane] = plane < header.planes ? row[plane * header.planeSize + x] : 255;
            }
        }
    }
    return image;
}

}  // namespace ogrecook::codecs
