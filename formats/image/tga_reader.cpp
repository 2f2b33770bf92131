#include <algorithm>

#include "formats/image/codecs.h"

namespace ogrecook::codecs {
namespace {

constexpr size_t kTgaHeaderSize = 18;
constexpr uint8_t kTgaRunLengthFlag = 8;
constexpr uint8_t kTgaAlphaBitsMask = 0x0F;
constexpr uint8_t kTgaRightToLeft = 0x10;
constexpr uint8_t kTgaTopToBottom = 0x20;
constexpr uint8_t kTgaRepeatPacket = 0x80;
constexpr uint64_t kMostTgaPixelsPerByte = 64;

enum class TgaKind : uint8_t { Indexed = 1, Colour = 2, Grey = 3 };

struct TgaHeader {
    uint8_t commentSize;
    uint8_t hasPalette;
    TgaKind kind;
    bool runLengthEncoded;
    uint16_t firstPaletteIndex;
    uint16_t paletteSize;
    uint8_t paletteBits;
    uint16_t width;
    uint16_t height;
    uint8_t pixelBits;
    uint8_t descriptor;

    size_t pixelSize() const { return (pixelBits + 7) / 8; }
};

TgaHeader readTgaHeader(ByteReader& file) {
    TgaHeader header{};
    header.commentSize = file.read<uint8_t>();
    header.hasPalette = file.read<uint8_t>();
    const auto type = file.read<uint8_t>();
    header.kind = static_cast<TgaKind>(type & ~kTgaRunLengthFlag);
    header.runLengthEncoded = (type & kTgaRunLengthFlag) != 0;
    header.firstPaletteIndex = file.read<uint16_t>();
    header.paletteSize = file.read<uint16_t>();
    header.paletteBits = file.read<uint8_t>();
    file.skip(4);  // position on the screen
    header.width = file.read<uint16_t>();
    header.height = file.read<uint16_t>();
    header.pixelBits = file.read<uint8_t>();
    header.descriptor = file.read<uint8_t>();
    return header;
}

// Of the pixels or, where those are indices, of the palette. Nothing if the header makes no sense.
std::optional<PackedLayout> tgaLayout(const TgaHeader& header) {
    const bool indexed = header.kind == TgaKind::Indexed;
    if (header.hasPalette > 1 || (indexed && (header.hasPalette == 0 || header.pixelBits != 8))) return std::nullopt;
    if (header.kind == TgaKind::Grey && header.pixelBits == 16) return kGreyAlpha8;
    if (header.kind != TgaKind::Grey && header.kind != TgaKind::Colour && !indexed) return std::nullopt;
    switch (indexed ? header.paletteBits : header.pixelBits) {
        case 8: return kGrey8;
        case 15: return kBgr555;
        case 16: return (header.descriptor & kTgaAlphaBitsMask) == 1 ? kBgra5551 : kBgr555;
        case 24: return kBgr8;
        case 32: return kBgra8;  // whatever the descriptor says, as in both engines
        default: return std::nullopt;
    }
}

Palette readTgaPalette(ByteReader& file, const TgaHeader& header, const PackedLayout& layout) {
    Palette palette{};
    if (header.hasPalette == 0) return palette;
    const size_t entrySize = (header.paletteBits + 7) / 8;
    const ByteSpan entries = file.take(header.paletteSize * entrySize);
    if (header.kind == TgaKind::Indexed && header.firstPaletteIndex < palette.size()) {
        const size_t reachable = (palette.size() - header.firstPaletteIndex) * entrySize;
        unpackPixels(entries.first(std::min(entries.size(), reachable)), layout,
                     reinterpret_cast<uint8_t*>(&palette[header.firstPaletteIndex]));
    }
    return palette;
}

// Runs may cross the ends of rows, and some programs let the last one overshoot.
Bytes expandTgaRuns(ByteReader& file, size_t pixelSize, size_t pixelCount) {
    Bytes packed(pixelCount * pixelSize);
    for (size_t done = 0; done < pixelCount;) {
        const auto packet = file.read<uint8_t>();
        const size_t count = std::min<size_t>((packet & ~kTgaRepeatPacket) + 1, pixelCount - done);
        const size_t literalSize = ((packet & kTgaRepeatPacket) != 0 ? 1 : count) * pixelSize;
        uint8_t* target = &packed[done * pixelSize];
        std::memcpy(target, file.take(literalSize).data(), literalSize);
        for (size_t at = literalSize; at < count * pixelSize; ++at) target[at] = target[at - pixelSize];
        done += count;
    }
    return packed;
}

void mirrorRow(uint8_t* row, size_t width) {
    std::reverse(row, row + width * kRgbaBytes);
    reverseWords({row, width * kRgbaBytes}, kRgbaBytes);
}

}  // namespace

bool looksLikeTga(ByteSpan bytes) {
    ByteReader file(bytes, "");
    return bytes.size() >= kTgaHeaderSize && tgaLayout(readTgaHeader(file));
}

ImageInfo describeTga(ByteReader file) {
    const TgaHeader header = readTgaHeader(file);
    checkImageSize(file, header.width, header.height);
    return {ImageFormat::Tga, header.width, header.height, tgaLayout(header).value().channels()};
}

Image decodeTga(ByteReader file) {
    const ImageInfo info = describeTga(file);
    const TgaHeader header = readTgaHeader(file);
    const PackedLayout layout = tgaLayout(header).value();
    file.skip(header.commentSize);
    const Palette palette = readTgaPalette(file, header, layout);

    checkRoomForPixels(file, info, kMostTgaPixelsPerByte);
    const size_t rowSize = info.width * header.pixelSize();
    Bytes expanded;
    if (header.runLengthEncoded) expanded = expandTgaRuns(file, header.pixelSize(), size_t{info.width} * info.height);
    const ByteSpan packed = header.runLengthEncoded ? expanded : file.take(rowSize * info.height);

    Image image(info.width, info.height);
    for (uint32_t y = 0; y < image.height; ++y) {
        const ByteSpan source = packed.subspan(y * rowSize, rowSize);
        uint8_t* row = image.at(0, (header.descriptor & kTgaTopToBottom) != 0 ? y : image.height - 1 - y);
        if (header.kind == TgaKind::Indexed) {
            unpackIndices(source, 8, image.width, palette, row);
        } else {
            unpackPixels(source, layout, row);
        }
        if ((header.descriptor & kTgaRightToLeft) != 0) mirrorRow(row, image.width);
    }
    if (layout == kBgra5551) makeOpaqueIfInvisible(image);
    return image;
}

}  // namespace ogrecook::codecs
