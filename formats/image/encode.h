#pragma once

#include <map>
#include <string>
#include <string_view>

#include "formats/base/bytes.h"
#include "formats/image/image.h"

namespace ogrecook {

// A PNG's text chunks: ASCII keywords of 1 to 79 characters, and UTF-8 values.
using PngText = std::map<std::string, std::string>;

enum class PngEffort {
    Fast,   // for pictures that are looked at once
    Small,  // for pictures that are kept; about ten times slower
};

// RGB where the image is opaque, else RGBA.
Bytes encodePng(const Image& image, PngEffort effort = PngEffort::Fast, const PngText& text = {});

// Grey, with the image's `sourceBits` bits.
Bytes encodePng(const GreyImage& image, PngEffort effort = PngEffort::Fast);

// The text chunks that come before the pixels, as encodePng writes them.
PngText readPngText(ByteSpan bytes, std::string_view name);

}  // namespace ogrecook
