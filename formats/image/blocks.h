#pragma once

#include "formats/base/bytes.h"
#include "formats/image/image.h"

// Block compression: squares of 4 x 4 pixels, in rows from the top.
namespace ogrecook {

enum class BlockFormat {
    Bc1,  // DXT1: colour, and optionally one bit of alpha
    Bc2,  // DXT3: colour and four bits of alpha
    Bc3,  // DXT5: colour and interpolated alpha
    Bc4,  // red
    Bc5,  // red and green
    Bc7,  // colour and alpha, in any of eight modes
};

size_t compressedSize(BlockFormat format, uint32_t width, uint32_t height);

// `format` is Bc1, which drops alpha, or Bc3. The image may have any size.
Bytes compressBlocks(const Image& image, BlockFormat format);

// `blocks` holds at least compressedSize() bytes.
Image decompressBlocks(ByteSpan blocks, BlockFormat format, uint32_t width, uint32_t height);

}  // namespace ogrecook
