#include "formats/image/decode.h"

#include <png.h>
// After png.h, which brings FILE.
#include <jpeglib.h>

#include <algorithm>
#include <array>

#include "formats/base/os.h"
#include "formats/image/encode.h"
#include "testing/robustness.h"
#include "testing/support.h"

namespace ogrecook {
namespace {

using Colours = std::vector<uint32_t>;  // 0xRRGGBBAA

constexpr uint32_t kRed = 0xFF0000FF;
constexpr uint32_t kGreen = 0x00FF00FF;
constexpr uint32_t kBlue = 0x0000FFFF;
constexpr uint32_t kWhite = 0xFFFFFFFF;
constexpr uint32_t kBlack = 0x000000FF;

Bytes operator+(Bytes a, const Bytes& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

template <class T>
Bytes littleEndian(const std::vector<T>& numbers) {
    return {asBytes(numbers).begin(), asBytes(numbers).end()};
}

Colours coloursOf(const Image& image) {
    Colours colours;
    for (size_t at = 0; at < image.pixels.size(); at += kRgbaBytes) {
        colours.push_back(__builtin_bswap32(loadUnaligned<uint32_t>(&image.pixels[at])));
    }
    return colours;
}

// Decodes a sound file, after checking that damage to it is survived.
Colours decoded(const Bytes& file) {
    const auto outcome = testing::parseDamaged(
        file, [](const Blob& bytes) { decodeSurfaces(bytes.bytes(), "test"), decodeGreyImage(bytes.bytes(), "test"); },
        150);
    CHECK(outcome.truncationsRefused > file.size() / 2);
    return coloursOf(decodeImage(file, "test"));
}

std::string refusalOf(const Bytes& file) {
    return testing::thrownBy([&] { decodeImage(file, "test"); }).code;
}

// Of 2 x 2 pixels.
Bytes tgaHeader(uint8_t type, uint8_t bits, uint8_t descriptor, uint8_t paletteSize = 0) {
    const uint8_t hasPalette = paletteSize > 0 ? 1 : 0;
    return {0, hasPalette, type, 0, 0, paletteSize, 0, 24, 0, 0, 0, 0, 2, 0, 2, 0, bits, descriptor};
}

Bytes bmpFile(int32_t width, int32_t height, uint32_t bits, uint32_t compression, const Bytes& table,
              const Bytes& pixels) {
    const auto offset = static_cast<uint32_t>(54 + table.size());
    return Bytes{'B', 'M'} + littleEndian<uint32_t>({0, 0, offset, 40}) + littleEndian<int32_t>({width, height}) +
           littleEndian<uint32_t>({1 | bits << 16, compression, 0, 0, 0, 0, 0}) + table + pixels;
}

Bytes ddsHeader(uint32_t side, uint32_t levels, const std::vector<uint32_t>& pixelFormat, uint32_t shape = 0) {
    std::vector<uint32_t> words{0x20534444, 124, 0, side, side, 0, 0, levels};
    words.resize(20);
    words.insert(words.end(), pixelFormat.begin(), pixelFormat.end());
    words.resize(32);
    words[28] = shape;
    return littleEndian(words);
}

// Of 2 x 2 pixels, written by libpng.
Bytes libpngFile(int type, int bits, int interlace, Bytes rows) {
    Bytes file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp self, png_bytep bytes, size_t size) {
        auto& target = *static_cast<Bytes*>(png_get_io_ptr(self));
        target.insert(target.end(), bytes, bytes + size);
    };
    png_set_write_fn(png, &file, append, nullptr);
    png_set_IHDR(png, info, 2, 2, bits, type, interlace, 0, 0);
    png_set_gAMA(png, info, 1.0);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        const png_color palette[] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}};
        const png_byte alphas[] = {0x80};
        png_set_PLTE(png, info, palette, 3);
        png_set_tRNS(png, info, alphas, 1, nullptr);
    }
    png_bytep pointers[] = {rows.data(), rows.data() + rows.size() / 2};
    png_set_rows(png, info, pointers);
    png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

// Of 16 x 16 pixels of one colour, written by libjpeg.
Bytes libjpegFile(J_COLOR_SPACE space, const Bytes& colour, bool progressive) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct jpeg{};
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    Bytes file(4096);
    unsigned char* target = file.data();
    unsigned long size = file.size();
    jpeg_mem_dest(&jpeg, &target, &size);
    jpeg.image_width = jpeg.image_height = 16;
    jpeg.input_components = static_cast<int>(colour.size());
    jpeg.in_color_space = space;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 100, TRUE);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    Bytes row;
    for (int x = 0; x < 16; ++x) row = row + colour;
    for (JSAMPROW pointer = row.data(); jpeg.next_scanline < 16;) jpeg_write_scanlines(&jpeg, &pointer, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file.resize(size);
    return file;
}

TEST_CASE("PNG of every colour type and depth") {
    CHECK(decoded(libpngFile(PNG_COLOR_TYPE_PALETTE, 2, 0, {0b0001'0000, 0b1001'0000})) ==
          Colours{0xFF000080, kGreen, kBlue, kGreen});
    CHECK(decoded(libpngFile(PNG_COLOR_TYPE_GRAY, 1, 0, {0x80, 0x40})) == Colours{kWhite, kBlack, kBlack, kWhite});
    CHECK(decoded(libpngFile(PNG_COLOR_TYPE_GRAY_ALPHA, 8, 0, {1, 2, 3, 4, 5, 6, 7, 8})) ==
          Colours{0x01010102, 0x03030304, 0x05050506, 0x07070708});
    CHECK(decoded(libpngFile(PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_ADAM7, {255, 0, 0, 0, 255, 0, 0, 0, 255, 9, 8, 7})) ==
          Colours{kRed, kGreen, kBlue, 0x090807FF});
}

TEST_CASE("a grey image keeps all 16 bits") {
    const Bytes file = libpngFile(PNG_COLOR_TYPE_GRAY, 16, 0, {0, 255, 1, 0, 1, 1, 255, 255});
    CHECK(decodeGreyImage(file, "test").samples == std::vector<uint16_t>{255, 256, 257, 65535});
    CHECK(decoded(file) == Colours{0x010101FF, 0x010101FF, 0x010101FF, kWhite});
    const Bytes dds = ddsHeader(1, 1, {0x20000, 0, 16, 0xFFFF}) + Bytes{1, 2};
    CHECK(decodeGreyImage(dds, "test").samples == std::vector<uint16_t>{0x201});
    const GreyImage narrow = decodeGreyImage(tgaHeader(3, 8, 0) + Bytes{0, 1, 2, 255}, "test");
    CHECK(narrow.samples == std::vector<uint16_t>{514, 65535, 0, 257});
    CHECK_FALSE(narrow.hadColour);
    CHECK(decodeGreyImage(libpngFile(PNG_COLOR_TYPE_PALETTE, 8, 0, {0, 1, 2, 0}), "test").hadColour);
}

TEST_CASE("written PNGs read back, with their text") {
    Image image(33, 7);
    for (size_t at = 0; at < image.pixels.size(); ++at) image.pixels[at] = static_cast<uint8_t>(at * at / 7);
    const PngText text{{"Driver", "Mésa 22"}};
    const Bytes file = encodePng(image, PngEffort::Small, text);
    CHECK(decodeImage(file, "test") == image);
    CHECK(readPngText(file, "test") == text);

    for (size_t at = 3; at < image.pixels.size(); at += kRgbaBytes) image.pixels[at] = 255;
    CHECK(decodeImage(encodePng(image), "test") == image);
    CHECK(describeImage(encodePng(image), "test").channels == Channels::Rgb);

    for (const GreyImage& grey : {GreyImage{2, 1, 16, false, {1, 65534}}, GreyImage{1, 2, 8, false, {257, 514}}}) {
        CHECK(decodeGreyImage(encodePng(grey), "test").samples == grey.samples);
    }
}

TEST_CASE("JPEG: baseline, progressive, grey and CMYK") {
    CHECK(decoded(libjpegFile(JCS_RGB, {200, 100, 50}, false)).back() == 0xC86432FF);
    CHECK(decoded(libjpegFile(JCS_RGB, {200, 100, 50}, true)).back() == 0xC86432FF);
    CHECK(decoded(libjpegFile(JCS_GRAYSCALE, {77}, false)).back() == 0x4D4D4DFF);
    CHECK(decoded(libjpegFile(JCS_CMYK, {255, 0, 128, 128}, false)).back() == 0x800040FF);
}

TEST_CASE("a JPEG may lack its end marker, but no pixels") {
    Bytes file = libjpegFile(JCS_RGB, {200, 100, 50}, false);
    file.resize(file.size() - 2);
    CHECK(refusalOf(file).empty());
    file.resize(file.size() - 4);
    CHECK(refusalOf(file) == "image/damaged");
}

TEST_CASE("TGA of every kind and direction") {
    const Bytes bgr{0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255};
    CHECK(decoded(tgaHeader(2, 24, 0) + bgr) == Colours{kBlue, kWhite, kRed, kGreen});
    CHECK(decoded(tgaHeader(2, 24, 0x20) + bgr) == Colours{kRed, kGreen, kBlue, kWhite});
    CHECK(decoded(tgaHeader(2, 24, 0x30) + bgr) == Colours{kGreen, kRed, kWhite, kBlue});
    CHECK(decoded(tgaHeader(1, 8, 0x20, 4) + bgr + Bytes{3, 2, 1, 0}) == Colours{kWhite, kBlue, kGreen, kRed});
    // A run that crosses the end of a row, then a literal.
    CHECK(decoded(tgaHeader(10, 32, 0x20) + Bytes{0x82, 1, 2, 3, 4, 0, 5, 6, 7, 8}) ==
          Colours{0x03020104, 0x03020104, 0x03020104, 0x07060508});
    CHECK(decoded(tgaHeader(2, 16, 0x21) + littleEndian<uint16_t>({0xFC00, 0x03E0, 0x801F, 0x8000})) ==
          Colours{kRed, 0x00FF0000, kBlue, kBlack});
}

TEST_CASE("BMP of every kind") {
    const Bytes palette{0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0};
    CHECK(decoded(bmpFile(1, 2, 24, 0, {}, {0, 0, 255, 9, 255, 0, 0, 9})) == Colours{kBlue, kRed});
    CHECK(decoded(bmpFile(1, -2, 32, 0, {}, {0, 0, 255, 0, 255, 0, 0, 0})) == Colours{kRed, kBlue});
    CHECK(decoded(bmpFile(3, 1, 1, 0, palette, {0b1010'0000, 0, 0, 0})) == Colours{kGreen, kRed, kGreen});
    CHECK(decoded(bmpFile(3, 1, 4, 0, palette, {0x21, 0x00, 0, 0})) == Colours{kBlue, kGreen, kRed});
    CHECK(decoded(bmpFile(2, 1, 16, 3, littleEndian<uint32_t>({0xF800, 0x07E0, 0x1F}), {0xE0, 0x07, 0x00, 0xF8})) ==
          Colours{kGreen, kRed});
    CHECK(decoded(bmpFile(3, 2, 8, 1, palette, {3, 1, 0, 0, 0, 3, 2, 0, 2, 0, 0, 1})) ==
          Colours{kBlue, kRed, kBlue, kGreen, kGreen, kGreen});
    CHECK(decoded(bmpFile(4, 1, 4, 2, palette, {0, 2, 1, 0, 3, 0x12, 0, 1})) == Colours{kRed, kGreen, kBlue, kGreen});
}

TEST_CASE("PCX with a palette and with planes") {
    Bytes header{10, 5, 1, 8, 0, 0, 0, 0, 1, 0, 0, 0};
    header.resize(128);
    header[65] = 1;
    header[66] = 2;
    Bytes palette{12, 255, 0, 0, 0, 255, 0};
    palette.resize(769);
    CHECK(decoded(header + Bytes{1, 0} + palette) == Colours{kGreen, kRed});
    header[65] = 3;
    CHECK(decoded(header + Bytes{0xC3, 255, 0xC2, 0, 0xC1, 255}) == Colours{0xFFFF00FF, 0xFF00FFFF});
}

TEST_CASE("DDS: masks, luminance, floats and the newer header") {
    CHECK(decoded(ddsHeader(1, 0, {0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000}) + Bytes{0x34, 0x12}) == Colours{0x22334411});
    CHECK(decoded(ddsHeader(1, 0, {0x20001, 0, 16, 0xFF, 0, 0, 0xFF00}) + Bytes{7, 9}) == Colours{0x07070709});
    CHECK(decoded(ddsHeader(1, 0, {0x2, 0, 8, 0, 0, 0, 0xFF}) + Bytes{9}) == Colours{9});
    CHECK(decoded(ddsHeader(1, 0, {0x4, 116}) + littleEndian<float>({2, -1, 0.2F, 1})) == Colours{0xFF0033FF});
    const Bytes newer = ddsHeader(1, 0, {0x4, 0x30315844});
    CHECK(decoded(newer + littleEndian<uint32_t>({28, 3, 0, 1, 0, 0x04030201})) == Colours{0x01020304});
    CHECK(refusalOf(newer + littleEndian<uint32_t>({95, 3, 0, 1, 0, 0, 0, 0, 0})) == "image/unsupported");
}

TEST_CASE("a DDS cube map gives each level of each face") {
    Bytes file = ddsHeader(2, 2, {0x4, 0x31545844}, 0xFE00);
    for (uint16_t blue = 0; blue < 12; ++blue) file = file + littleEndian<uint16_t>({blue, 0, 0, 0});
    CHECK(decoded(file).size() == 4);
    const ImageInfo info = describeImage(file, "test");
    CHECK((info.faces == 6 && info.levels == 2 && info.blockFormat == BlockFormat::Bc1));
    CHECK(coloursOf(decodeSurfaces(file, "test").at(3)) == Colours{0x000018FF});
    CHECK(storedBlocks(file, "test").at(11).front() == 11);
}

TEST_CASE("what is no image, or too large, is refused by name") {
    CHECK(refusalOf({}) == "image/damaged");
    CHECK(refusalOf({'G', 'I', 'F', '8', '9', 'a'}) == "image/unsupported");
    CHECK(refusalOf(bmpFile(30000, 30000, 24, 0, {}, {})) == "image/too-large");
    CHECK(refusalOf(bmpFile(16000, 16000, 8, 1, {}, {0, 1})) == "file/truncated");
}

TEST_CASE("every image of the corpus decodes to the size that it declares") {
    SKIP_WITHOUT_CORPUS();
    const auto files = testing::corpusFiles({".png", ".jpg", ".tga", ".bmp", ".dds"});
    CHECK(files.size() > 100);
    for (const std::string& path : files) {
        CAPTURE(path);
        const Blob file = os::readFile(path);
        CHECK(decodeImage(file.bytes(), path).height == describeImage(file.bytes(), path).height);
    }
}

}  // namespace
}  // namespace ogrecook
