#include "formats/terrain/heightmap.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "formats/base/byte_reader.h"
#include "formats/base/paths.h"
#include "formats/image/decode.h"

namespace ogrecook::terrain {
namespace {

constexpr std::string_view kRawHint =
    "give the layout with --raw-size and --raw-format, or Heightmap.raw.size and Heightmap.raw.bpp in a terrain.cfg";

size_t bytesPerSample(RawFormat format) {
    if (format == RawFormat::Byte) return 1;
    return format == RawFormat::Word || format == RawFormat::BigEndianWord ? 2 : 4;
}

std::vector<RawFormat> formatsToTry(const RawLayout& layout, std::string_view file) {
    if (layout.format) return {*layout.format};
    const std::string extension = extensionOf(file);
    if (extension == ".r8") return {RawFormat::Byte};
    if (extension == ".r16") return {RawFormat::Word};
    if (extension == ".r32") return {RawFormat::Float};
    return {RawFormat::Byte, RawFormat::Word, RawFormat::Float};
}

void readFloats(ByteReader& reader, Heightmap& map) {
    constexpr float kLargestHeight = 1e9F;
    float lowest = std::numeric_limits<float>::max();
    float highest = std::numeric_limits<float>::lowest();
    while (!reader.atEnd()) {
        const auto value = reader.read<float>();
        if (!(std::abs(value) <= kLargestHeight)) {
            fail("terrain/raw-number", reader.placeAt(reader.offset() - sizeof value),
                 fmt::format("the height {} is no number within {:g} of zero", value, kLargestHeight),
                 "the file may have the other byte order, or gaps in its data; see --raw-format");
        }
        lowest = std::min(lowest, value);
        highest = std::max(highest, value);
    }
    map.wasFloat = true;
    map.base = lowest;
    map.span = highest - lowest;
    const double scale = map.span > 0 ? Heightmap::kHighestSample / (double{highest} - lowest) : 0;
    reader.seek(0);
    map.samples.resize(reader.remaining() / sizeof(float));
    for (uint16_t& sample : map.samples) sample = std::lround((double{reader.read<float>()} - lowest) * scale);
}

void warnIfSwapped(const Heightmap& map, std::string_view file, Diagnostics& diagnostics) {
    constexpr size_t kProbes = 1 << 16;
    // Neighbours in real ground differ by far less than this; with their bytes swapped, by about a third of the range.
    constexpr uint64_t kImplausibleStep = 128;
    constexpr uint64_t kClearlySmoother = 4;
    const auto swapped = [](uint16_t sample) { return static_cast<uint16_t>(sample << 8 | sample >> 8); };
    uint64_t roughness = 0;
    uint64_t swappedRoughness = 0;
    uint64_t slopes = 0;
    for (size_t i = 1; i < map.samples.size(); i += map.samples.size() / kProbes + 1) {
        if (i % map.columns == 0 || map.samples[i] == map.samples[i - 1]) continue;
        roughness += std::abs(map.samples[i] - map.samples[i - 1]);
        swappedRoughness += std::abs(swapped(map.samples[i]) - swapped(map.samples[i - 1]));
        ++slopes;
    }
    // Eight bits in the high byte also look smoother when swapped, but are no rougher than any 8-bit map.
    const bool usesLowByte = std::ranges::any_of(map.samples, [](uint16_t sample) { return sample % 256 != 0; });
    if (usesLowByte && roughness > kImplausibleStep * slopes && roughness > kClearlySmoother * swappedRoughness) {
        diagnostics.warning("terrain/byte-order", {std::string(file)},
                            "the ground is implausibly rough, and would be smooth with its bytes in the other order",
                            "choose the order with --raw-format u16 or u16be");
    }
}

}  // namespace

bool isRawName(std::string_view name) {
    const std::string extension = extensionOf(name);
    return extension == ".raw" || extension == ".r8" || extension == ".r16" || extension == ".r32";
}

RawLayout completeRawLayout(const RawLayout& layout, size_t size, std::string_view file) {
    std::vector<RawLayout> fitting;
    for (const RawFormat format : formatsToTry(layout, file)) {
        const size_t count = size / bytesPerSample(format);
        const uint32_t columns = layout.columns.value_or(std::lround(std::sqrt(count)));
        const uint32_t rows = layout.rows.value_or(columns);
        if (count > 0 && uint64_t{columns} * rows == count && size % bytesPerSample(format) == 0) {
            fitting.push_back({format, columns, rows});
        }
    }
    // A square of floats is also a square of bytes, but then one with an even side, which no terrain has.
    if (fitting.size() > 1) std::erase_if(fitting, [](const RawLayout& each) { return *each.columns % 2 == 0; });
    if (fitting.size() == 1) return fitting.front();

    const std::string shape = layout.columns
                                  ? fmt::format("{} x {}", *layout.columns, layout.rows.value_or(*layout.columns))
                                  : "one square of";
    const std::string kind = layout.format ? fmt::format("{}-byte ", bytesPerSample(*layout.format)) : "";
    fail("terrain/raw-size", {std::string(file)}, fmt::format("{} bytes do not make {} {}samples", size, shape, kind),
         std::string(kRawHint));
}

Heightmap readRawHeightmap(ByteSpan bytes, std::string_view file, const RawLayout& layout, Diagnostics& diagnostics) {
    const RawLayout known = completeRawLayout(layout, bytes.size(), file);
    const RawFormat format = *known.format;
    const bool bigEndian = format == RawFormat::BigEndianWord || format == RawFormat::BigEndianFloat;
    ByteReader reader(bytes, file, bigEndian ? ByteOrder::Big : ByteOrder::Little);
    Heightmap map{*known.columns, *known.rows, {}};
    if (format == RawFormat::Byte) {
        map.samples.resize(bytes.size());
        std::ranges::transform(bytes, map.samples.begin(), [](uint8_t level) { return level * 257; });
    } else if (bytesPerSample(format) == sizeof(uint16_t)) {
        map.samples = reader.readArray<uint16_t>(bytes.size() / sizeof(uint16_t));
        warnIfSwapped(map, file, diagnostics);
    } else {
        readFloats(reader, map);
    }
    return map;
}

Heightmap readImageHeightmap(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics) {
    GreyImage image = decodeGreyImage(bytes, file);
    if (image.hadColour) {
        diagnostics.warning("terrain/colour", {std::string(file)},
                            "the heightmap is not grey; heights are the mean of its red, green and blue");
    }
    return {image.width, image.height, std::move(image.samples)};
}

}  // namespace ogrecook::terrain
