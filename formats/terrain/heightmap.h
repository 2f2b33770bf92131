#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"

namespace ogrecook::terrain {

// A sample s stands for the value base + span * s / kHighestSample. The first row is the top of the image, and the
// start of a RAW file.
struct Heightmap {
    static constexpr float kHighestSample = 65535;

    uint32_t columns = 0;
    uint32_t rows = 0;
    std::vector<uint16_t> samples;
    float base = 0;
    float span = 1;
    bool wasFloat = false;  // whole numbers run from 0 to 1; floats are whatever the file says
};

enum class RawFormat { Byte, Word, BigEndianWord, Float, BigEndianFloat };

// What a RAW file cannot say for itself. Whatever is left out is worked out from its length, taking it to be square
// and little-endian.
struct RawLayout {
    std::optional<RawFormat> format;
    std::optional<uint32_t> columns;
    std::optional<uint32_t> rows;  // as many as columns, if only those are given
};

// By the extension: .raw, .r8, .r16 or .r32.
bool isRawName(std::string_view name);

// With every member set, for a file of that many bytes. Throws terrain/raw-size.
RawLayout completeRawLayout(const RawLayout& layout, size_t size, std::string_view file);

// Floats are rounded to 16 bits between their lowest and highest. Throws terrain/raw-size or terrain/raw-number, and
// warns with terrain/byte-order where the other order gives far smoother ground.
Heightmap readRawHeightmap(ByteSpan bytes, std::string_view file, const RawLayout& layout, Diagnostics& diagnostics);

// Any image that formats/image reads. One with colours is read as its brightness, with the warning terrain/colour.
Heightmap readImageHeightmap(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics);

}  // namespace ogrecook::terrain
