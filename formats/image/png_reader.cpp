#include <png.h>

#include "formats/image/codecs.h"
#include "formats/image/encode.h"

namespace ogrecook {
namespace codecs {
namespace {

// Deflate's best ratio, at one bit a pixel.
constexpr uint64_t kMostPngPixelsPerByte = uint64_t{1032} * 8;

// libpng, with the header read. Its errors leave through an exception rather than longjmp.
class PngReader {
public:
    explicit PngReader(const ByteReader& file, bool wantsText = false) : file_(file) {
        const auto onError = [](png_structp png, png_const_charp message) {
            static_cast<ByteReader*>(png_get_error_ptr(png))
                ->fail("image/damaged", fmt::format("bad PNG: {}", message));
        };
        const auto onRead = [](png_structp png, png_bytep target, size_t size) {
            const ByteSpan bytes = static_cast<ByteReader*>(png_get_io_ptr(png))->take(size);
            std::copy(bytes.begin(), bytes.end(), target);
        };
        state_.png =
            png_create_read_struct(PNG_LIBPNG_VER_STRING, &file_, onError, [](png_structp, png_const_charp) {});
        state_.info = png_create_info_struct(png());
        if (state_.info == nullptr) throw std::bad_alloc();
        png_set_read_fn(png(), &file_, onRead);
        png_set_user_limits(png(), PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours are checked below, in our words
        png_set_option(png(), PNG_IGNORE_ADLER32, PNG_OPTION_ON);      // each chunk's CRC covers the same bytes
        // All but what makes the pixels is passed over, since any text or profile chunk may inflate to 8 MB.
        png_set_keep_unknown_chunks(png(), PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        if (wantsText) {
            constexpr png_uint_32 kMostTextChunks = 16;
            png_set_keep_unknown_chunks(png(), PNG_HANDLE_CHUNK_AS_DEFAULT,
                                        reinterpret_cast<png_const_bytep>("iTXt\0tEXt"), 2);
            png_set_chunk_cache_max(png(), kMostTextChunks);
        }
        png_read_info(png(), state_.info);
        checkImageSize(file_, png_get_image_width(png(), state_.info), png_get_image_height(png(), state_.info));
    }

    png_structp png() const { return state_.png; }

    ImageInfo describe() const {
        const int type = png_get_color_type(png(), state_.info);
        const bool hasAlpha = (type & PNG_COLOR_MASK_ALPHA) != 0 || png_get_valid(png(), state_.info, PNG_INFO_tRNS);
        const Channels grey = hasAlpha ? Channels::GreyAlpha : Channels::Grey;
        const Channels colour = hasAlpha ? Channels::Rgba : Channels::Rgb;
        return {ImageFormat::Png, png_get_image_width(png(), state_.info), png_get_image_height(png(), state_.info),
                (type & PNG_COLOR_MASK_COLOR) != 0 ? colour : grey,
                png_get_bit_depth(png(), state_.info) == 16 ? 16 : 8};
    }

    // Reads the pixels, which the transformations that were set must make `channels` samples each.
    template <class Sample>
    std::vector<Sample> readPixels(size_t channels) {
        const ImageInfo header = describe();
        checkRoomForPixels(file_, header, kMostPngPixelsPerByte);
        const int passes = png_set_interlace_handling(png());
        png_read_update_info(png(), state_.info);
        const size_t rowSize = header.width * channels;
        std::vector<Sample> samples(rowSize * header.height);
        for (int pass = 0; pass < passes; ++pass) {
            for (uint32_t y = 0; y < header.height; ++y) {
                png_read_row(png(), reinterpret_cast<png_bytep>(&samples[y * rowSize]), nullptr);
            }
        }
        return samples;
    }

    PngText text() const {
        png_textp entries = nullptr;
        const int count = png_get_text(png(), state_.info, &entries, nullptr);
        PngText text;
        for (const png_text& entry : std::span(entries, count)) text[entry.key] = entry.text;
        return text;
    }

private:
    // A member of its own, so that it is freed when the constructor throws.
    struct State {
        png_structp png = nullptr;
        png_infop info = nullptr;
        ~State() { png_destroy_read_struct(&png, &info, nullptr); }
    };

    ByteReader file_;
    State state_;
};

}  // namespace

ImageInfo describePng(ByteReader file) { return PngReader(file).describe(); }

Image decodePng(ByteReader file) {
    PngReader reader(file);
    png_set_expand(reader.png());
    png_set_scale_16(reader.png());
    png_set_gray_to_rgb(reader.png());
    png_set_add_alpha(reader.png(), 0xFF, PNG_FILLER_AFTER);
    Image image;
    image.width = reader.describe().width;
    image.height = reader.describe().height;
    image.pixels = reader.readPixels<uint8_t>(kRgbaBytes);
    return image;
}

GreyImage decodeGreyPng(ByteReader file) {
    PngReader reader(file);
    const ImageInfo info = reader.describe();
    GreyImage grey{info.width, info.height, info.bitsPerChannel};
    const bool isGrey = info.channels == Channels::Grey || info.channels == Channels::GreyAlpha;
    png_set_expand_16(reader.png());
    png_set_strip_alpha(reader.png());
    png_set_swap(reader.png());
    grey.samples = reader.readPixels<uint16_t>(isGrey ? 1 : 3);
    if (isGrey) return grey;

    const size_t count = grey.samples.size() / 3;
    for (size_t index = 0; index < count; ++index) {
        const uint16_t* pixel = &grey.samples[index * 3];
        grey.hadColour |= pixel[0] != pixel[1] || pixel[0] != pixel[2];
        grey.samples[index] = static_cast<uint16_t>((pixel[0] + pixel[1] + pixel[2]) / 3);
    }
    grey.samples.resize(count);
    grey.samples.shrink_to_fit();
    return grey;
}

}  // namespace codecs

PngText readPngText(ByteSpan bytes, std::string_view name) { return codecs::PngReader({bytes, name}, true).text(); }

}  // namespace ogrecook
