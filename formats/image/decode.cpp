#include "formats/image/decode.h"

#include <algorithm>

#include "formats/base/paths.h"
#include "formats/image/codecs.h"

namespace ogrecook {
namespace {

struct Codec {
    std::string_view name;
    bool (*recognises)(ByteSpan);
    ImageInfo (*describe)(ByteReader);
    Image (*decode)(ByteReader);
};

// In the order of ImageFormat.
constexpr Codec kCodecs[] = {
    {"PNG", [](ByteSpan bytes) { return asText(bytes).starts_with("\x89PNG"); }, codecs::describePng,
     codecs::decodePng},
    {"JPEG", [](ByteSpan bytes) { return asText(bytes).starts_with("\xFF\xD8"); }, codecs::describeJpeg,
     codecs::decodeJpeg},
    {"TGA", codecs::looksLikeTga, codecs::describeTga, codecs::decodeTga},
    {"BMP", [](ByteSpan bytes) { return asText(bytes).starts_with("BM"); }, codecs::describeBmp, codecs::decodeBmp},
    {"DDS", [](ByteSpan bytes) { return asText(bytes).starts_with("DDS "); }, codecs::describeDds, codecs::decodeDds},
    {"PCX", codecs::looksLikePcx, codecs::describePcx, codecs::decodePcx},
};

const Codec& codecFor(ByteSpan bytes, std::string_view name) {
    for (const Codec& codec : kCodecs) {
        if (codec.recognises(bytes)) return codec;
    }
    const Place place{std::string(name)};
    const std::string_view text = asText(bytes);
    if (text.starts_with("version https://git-lfs")) {
        fail("image/damaged", place, "this is a Git LFS pointer, not the image", "run `git lfs pull`");
    }
    constexpr std::pair<std::string_view, std::string_view> kOthers[] = {
        {"GIF8", "GIF"},      {"8BPS", "Photoshop"}, {"II*", "TIFF"},  {{"MM\0*", 4}, "TIFF"}, {"#?R", "Radiance"},
        {"v/1\1", "OpenEXR"}, {"\xABKTX", "KTX"},    {"PVR\3", "PVR"}, {"PKM ", "PKM"},        {"RIFF", "WebP"}};
    for (const auto& [signature, format] : kOthers) {
        if (text.starts_with(signature)) {
            fail("image/unsupported", place, fmt::format("{} images are not read", format), "save it as PNG or DDS");
        }
    }
    fail("image/damaged", place,
         bytes.empty() ? "the file is empty" : "this is not a PNG, JPEG, TGA, BMP, DDS or PCX image");
}

ByteReader imageReader(ByteSpan bytes, std::string_view name) {
    ByteReader reader(bytes, name);
    reader.describe("the image");
    return reader;
}

GreyImage greyOf(const Image& image, Channels channels) {
    GreyImage grey{.width = image.width, .height = image.height};
    grey.samples.resize(image.pixelCount());
    for (size_t index = 0; index < grey.samples.size(); ++index) {
        const uint8_t* pixel = &image.pixels[index * kRgbaBytes];
        grey.hadColour |= pixel[0] != pixel[1] || pixel[0] != pixel[2];
        const int threeLevels = channels == Channels::Alpha ? 3 * pixel[3] : pixel[0] + pixel[1] + pixel[2];
        grey.samples[index] = static_cast<uint16_t>(threeLevels * 257 / 3);
    }
    return grey;
}

}  // namespace

std::string_view formatName(ImageFormat format) { return kCodecs[static_cast<size_t>(format)].name; }

bool hasImageExtension(std::string_view name) {
    constexpr std::string_view kExtensions[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".dds", ".pcx"};
    return std::find(std::begin(kExtensions), std::end(kExtensions), extensionOf(name)) != std::end(kExtensions);
}

ImageInfo describeImage(ByteSpan bytes, std::string_view name) {
    return codecFor(bytes, name).describe(imageReader(bytes, name));
}

Image decodeImage(ByteSpan bytes, std::string_view name) {
    return codecFor(bytes, name).decode(imageReader(bytes, name));
}

GreyImage decodeGreyImage(ByteSpan bytes, std::string_view name) {
    const ImageInfo info = describeImage(bytes, name);
    if (info.format == ImageFormat::Png) return codecs::decodeGreyPng(imageReader(bytes, name));
    if (info.format == ImageFormat::Dds && info.channels == Channels::Grey && info.bitsPerChannel == 16) {
        ByteReader samples = imageReader(codecs::storedDdsSurfaces(imageReader(bytes, name)).front(), name);
        return {info.width, info.height, 16, false, samples.readArray<uint16_t>(uint64_t{info.width} * info.height)};
    }
    return greyOf(decodeImage(bytes, name), info.channels);
}

std::vector<Image> decodeSurfaces(ByteSpan bytes, std::string_view name) {
    if (codecFor(bytes, name).name == formatName(ImageFormat::Dds)) {
        return codecs::decodeDdsSurfaces(imageReader(bytes, name));
    }
    std::vector<Image> surfaces;
    surfaces.push_back(decodeImage(bytes, name));
    return surfaces;
}

std::vector<ByteSpan> storedBlocks(ByteSpan bytes, std::string_view name) {
    if (!describeImage(bytes, name).blockFormat) return {};
    return codecs::storedDdsSurfaces(imageReader(bytes, name));
}

}  // namespace ogrecook
