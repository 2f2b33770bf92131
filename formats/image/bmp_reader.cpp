#include <algorithm>

#include "formats/image/codecs.h"

namespace ogrecook::codecs {
namespace {

constexpr size_t kBmpFileHeaderSize = 14;
constexpr uint32_t kOs2HeaderSize = 12;
constexpr uint32_t kSmallestWindowsHeaderSize = 40;
constexpr uint32_t kSmallestHeaderWithAlphaMask = 56;
// Runs reach 128; the rest is room for rows that are skipped.
constexpr uint64_t kMostBmpPixelsPerByte = 4096;

enum class BmpCompression : uint32_t { None = 0, Runs8 = 1, Runs4 = 2, Masks = 3, MasksWithAlpha = 6 };

struct BmpHeader {
    ImageInfo info{ImageFormat::Bmp};
    uint32_t pixelOffset = 0;
    bool topDown = false;
    uint32_t pixelBits = 0;
    BmpCompression compression = BmpCompression::None;
    PackedLayout layout;  // above 8 bits
    Palette palette{};    // up to 8 bits

    bool hasRuns() const { return compression == BmpCompression::Runs8 || compression == BmpCompression::Runs4; }
    bool hasMasks() const {
        return compression == BmpCompression::Masks || compression == BmpCompression::MasksWithAlpha;
    }
};

void checkBmpKind(const ByteReader& file, const BmpHeader& header) {
    const uint32_t bits = header.pixelBits;
    const bool isKnown =
        header.compression == BmpCompression::None
            ? bits == 1 || bits == 2 || bits == 4 || bits == 8 || bits == 16 || bits == 24 || bits == 32
            : (header.compression == BmpCompression::Runs8 && bits == 8) ||
                  (header.compression == BmpCompression::Runs4 && bits == 4) ||
                  (header.hasMasks() && (bits == 16 || bits == 32));
    if (!isKnown) {
        file.fail("image/unsupported", fmt::format("a BMP of {} bits a pixel with compression {} is not read", bits,
                                                   static_cast<uint32_t>(header.compression)));
    }
}

PackedLayout readBmpLayout(ByteReader& file, const BmpHeader& header, uint32_t headerSize) {
    if (!header.hasMasks()) return header.pixelBits == 16 ? kBgr555 : header.pixelBits == 24 ? kBgr8 : kBgra8;
    file.seek(kBmpFileHeaderSize + kSmallestWindowsHeaderSize);
    PackedLayout layout{header.pixelBits / 8};
    const bool hasAlpha =
        headerSize >= kSmallestHeaderWithAlphaMask || header.compression == BmpCompression::MasksWithAlpha;
    for (uint32_t& mask : std::span(layout.masks).first(hasAlpha ? 4 : 3)) mask = file.read<uint32_t>();
    return layout;
}

// The palette fills the space before the pixels; the header's own count is often zero or wrong.
void readBmpPalette(ByteReader& file, BmpHeader& header, uint32_t headerSize) {
    file.seek(kBmpFileHeaderSize + headerSize);
    const PackedLayout& entry = headerSize == kOs2HeaderSize ? kBgr8 : kBgrx8;
    const size_t room = header.pixelOffset - std::min<size_t>(header.pixelOffset, file.offset());
    header.palette.fill({0, 0, 0, 255});
    unpackPixels(file.take(std::min<size_t>(room, entry.bytesPerPixel << header.pixelBits)), entry,
                 reinterpret_cast<uint8_t*>(&header.palette));
}

BmpHeader readBmpHeader(ByteReader& file) {
    BmpHeader header;
    file.skip(10);  // signature, file size, reserved
    header.pixelOffset = file.read<uint32_t>();
    const auto headerSize = file.read<uint32_t>();
    const bool isOs2 = headerSize == kOs2HeaderSize;
    if (!isOs2 && headerSize < kSmallestWindowsHeaderSize) {
        file.fail("image/damaged", fmt::format("no kind of BMP has a header of {} bytes", headerSize));
    }
    const int64_t width = isOs2 ? file.read<uint16_t>() : file.read<int32_t>();
    const int64_t height = isOs2 ? file.read<uint16_t>() : file.read<int32_t>();
    checkImageSize(file, std::max<int64_t>(width, 0), std::abs(height));
    header.info.width = static_cast<uint32_t>(width);
    header.info.height = static_cast<uint32_t>(std::abs(height));
    header.topDown = height < 0;
    file.skip(2);  // planes
    header.pixelBits = file.read<uint16_t>();
    if (!isOs2) header.compression = file.read<BmpCompression>();
    checkBmpKind(file, header);
    if (header.pixelBits <= 8) {
        readBmpPalette(file, header, headerSize);
    } else {
        header.layout = readBmpLayout(file, header, headerSize);
        header.info.channels = header.layout.channels();
    }
    return header;
}

// One index a byte, in rows as they are stored. Pixels that are skipped keep index 0.
Bytes expandBmpRuns(ByteReader& file, const BmpHeader& header) {
    enum Escape : uint8_t { EndOfRow = 0, EndOfImage = 1, Move = 2 };
    const size_t width = header.info.width;
    Bytes indices(width * header.info.height);
    size_t x = 0;
    size_t y = 0;
    const bool nibbles = header.pixelBits == 4;
    const auto put = [&](uint8_t byte, size_t position) {
        if (x < width) indices[y * width + x] = !nibbles ? byte : position % 2 == 0 ? byte >> 4 : byte & 0x0F;
        ++x;
    };
    while (y < header.info.height) {
        const auto count = file.read<uint8_t>();
        const auto value = file.read<uint8_t>();
        if (count > 0) {
            for (size_t position = 0; position < count; ++position) put(value, position);
        } else if (value == EndOfRow) {
            x = 0;
            ++y;
        } else if (value == EndOfImage) {
            break;
        } else if (value == Move) {
            x += file.read<uint8_t>();
            y += file.read<uint8_t>();
        } else {
            const ByteSpan literal = file.take((value * header.pixelBits + 15) / 16 * 2);
            for (size_t position = 0; position < value; ++position)
                put(literal[position / (nibbles ? 2 : 1)], position);
        }
    }
    return indices;
}

}  // namespace

ImageInfo describeBmp(ByteReader file) { return readBmpHeader(file).info; }

Image decodeBmp(ByteReader file) {
    const BmpHeader header = readBmpHeader(file);
    file.seek(header.pixelOffset);
    checkRoomForPixels(file, header.info, kMostBmpPixelsPerByte);
    const uint32_t bits = header.hasRuns() ? 8 : header.pixelBits;
    const size_t rowSize = (size_t{header.info.width} * bits + 7) / 8;
    const size_t stride = header.hasRuns() ? rowSize : (rowSize + 3) / 4 * 4;
    const Bytes expanded = header.hasRuns() ? expandBmpRuns(file, header) : Bytes();
    const ByteSpan packed = header.hasRuns() ? expanded : file.take(stride * (header.info.height - 1) + rowSize);

    Image image(header.info.width, header.info.height);
    for (uint32_t y = 0; y < image.height; ++y) {
        const ByteSpan source = packed.subspan(y * stride, rowSize);
        uint8_t* row = image.at(0, header.topDown ? y : image.height - 1 - y);
        if (bits <= 8) {
            unpackIndices(source, bits, image.width, header.palette, row);
        } else {
            unpackPixels(source, header.layout, row);
        }
    }
    makeOpaqueIfInvisible(image);
    return image;
}

}  // namespace ogrecook::codecs
