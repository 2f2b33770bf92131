// PNG is written without libpng, whose zlib takes several times as long as libdeflate for the same size.

#include <libdeflate.h>

#include <algorithm>
#include <functional>

#include "formats/base/byte_writer.h"
#include "formats/image/encode.h"

namespace ogrecook {
namespace {

enum class PngColourType : uint8_t { Grey = 0, Rgb = 2, Rgba = 6 };

struct PngLayout {
    uint32_t width;
    uint32_t height;
    uint8_t bitDepth;
    PngColourType colourType;
    size_t bytesPerPixel;
};

using RowWriter = std::function<void(uint32_t y, uint8_t* row)>;

// Each row as its difference from the one above: nearly as small as the best filter for each row, at no cost.
Bytes filteredRows(const PngLayout& layout, const RowWriter& writeRow) {
    constexpr uint8_t kUpFilter = 2;
    const size_t rowSize = layout.width * layout.bytesPerPixel;
    Bytes filtered((rowSize + 1) * layout.height);
    // A row writer may spill one byte.
    Bytes row(rowSize + 1);
    Bytes above(rowSize + 1);
    for (uint32_t y = 0; y < layout.height; ++y) {
        writeRow(y, row.data());
        uint8_t* target = &filtered[y * (rowSize + 1)];
        *target = kUpFilter;
        std::transform(row.begin(), row.end() - 1, above.begin(), target + 1, std::minus<uint8_t>());
        row.swap(above);
    }
    return filtered;
}

Blob deflated(ByteSpan bytes, PngEffort effort) {
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(effort == PngEffort::Fast ? 1 : 7), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    const size_t bound = libdeflate_zlib_compress_bound(compressor.get(), bytes.size());
    const std::shared_ptr<uint8_t[]> memory(new uint8_t[bound]);
    return {
        memory,
        {memory.get(), libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), memory.get(), bound)}};
}

void writePngChunk(ByteWriter& writer, std::string_view type, ByteSpan contents) {
    writer.write(static_cast<uint32_t>(contents.size()));
    writer.writeText(type);
    uint32_t checksum = libdeflate_crc32(0, type.data(), type.size());
    if (!contents.empty()) {
        writer.writeBytes(contents);
        checksum = libdeflate_crc32(checksum, contents.data(), contents.size());
    }
    writer.write(checksum);
}

Bytes writePng(const PngLayout& layout, const RowWriter& writeRow, PngEffort effort, const PngText& text) {
    uint8_t header[13] = {};
    storeUnaligned(header, layout.width);
    storeUnaligned(header + 4, layout.height);
    reverseWords({header, 8}, 4);
    header[8] = layout.bitDepth;
    header[9] = static_cast<uint8_t>(layout.colourType);

    MemorySink sink;
    ByteWriter writer(sink, ByteOrder::Big);
    writer.writeText("\x89PNG\r\n\x1A\n");
    writePngChunk(writer, "IHDR", header);
    for (const auto& [keyword, value] : text) {
        // The zeros end the keyword and say: not compressed, no language, no translated keyword.
        writePngChunk(writer, "iTXt", asBytes(std::string(keyword).append(5, '\0').append(value)));
    }
    writePngChunk(writer, "IDAT", deflated(filteredRows(layout, writeRow), effort).bytes());
    writePngChunk(writer, "IEND", {});
    writer.flush();
    return std::move(sink.bytes);
}

}  // namespace

Bytes encodePng(const Image& image, PngEffort effort, const PngText& text) {
    const bool opaque = isOpaque(image);
    const size_t stride = opaque ? 3 : kRgbaBytes;
    const auto writeRow = [&image, stride](uint32_t y, uint8_t* row) {
        // Without alpha, each pixel overwrites the last byte of the one before.
        for (const uint8_t *pixel = image.at(0, y), *end = image.at(0, y + 1); pixel != end; pixel += kRgbaBytes) {
            std::memcpy(row, pixel, kRgbaBytes);
            row += stride;
        }
    };
    return writePng({image.width, image.height, 8, opaque ? PngColourType::Rgb : PngColourType::Rgba, stride}, writeRow,
                    effort, text);
}

Bytes encodePng(const GreyImage& image, PngEffort effort) {
    const bool wide = image.sourceBits == 16;
    const auto writeRow = [&image, wide](uint32_t y, uint8_t* row) {
        for (const uint16_t sample : std::span(image.samples).subspan(size_t{y} * image.width, image.width)) {
            *row++ = static_cast<uint8_t>(sample >> 8);
            if (wide) *row++ = static_cast<uint8_t>(sample);
        }
    };
    return writePng(
        {image.width, image.height, static_cast<uint8_t>(wide ? 16 : 8), PngColourType::Grey, wide ? 2U : 1U}, writeRow,
        effort, {});
}

}  // namespace ogrecook
