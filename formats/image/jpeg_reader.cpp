#include <cstdio>  // jpeglib.h needs FILE

#include <jpeglib.h>
// After jpeglib.h, whose settings decide its numbering.
#include <jerror.h>

#include "formats/image/codecs.h"

namespace ogrecook::codecs {
namespace {

// A block of 64 pixels takes at least one bit.
constexpr uint64_t kMostJpegPixelsPerByte = uint64_t{64} * 8;
// Encoders write about ten scans; each one more costs a pass over the whole image.
constexpr int kMaxJpegScans = 200;

// libjpeg, with the header read. Its errors leave through an exception rather than longjmp.
class JpegReader {
public:
    explicit JpegReader(const ByteReader& file) : file_(file) {
        jpeg().err = jpeg_std_error(&errors_);
        jpeg().client_data = this;
        errors_.error_exit = refuse;
        errors_.emit_message = onMessage;
        jpeg_create_decompress(&jpeg());
        progress_.progress_monitor = limitScans;
        jpeg().progress = &progress_;
        jpeg_mem_src(&jpeg(), file.peek().data(), file.remaining());
        jpeg_read_header(&jpeg(), TRUE);
        checkImageSize(file, jpeg().image_width, jpeg().image_height);
    }

    jpeg_decompress_struct& jpeg() { return state_.jpeg; }

    ImageInfo describe() {
        return {ImageFormat::Jpeg, jpeg().image_width, jpeg().image_height,
                jpeg().num_components == 1 ? Channels::Grey : Channels::Rgb};
    }

private:
    // A member of its own, so that it is freed when the constructor throws.
    struct State {
        jpeg_decompress_struct jpeg{};
        ~State() { jpeg_destroy_decompress(&jpeg); }
    };

    static JpegReader& of(j_common_ptr common) { return *static_cast<JpegReader*>(common->client_data); }

    [[noreturn]] void failHere(std::string_view code, std::string message) {
        const size_t unread = jpeg().src == nullptr ? 0 : jpeg().src->bytes_in_buffer;
        fail(code, file_.placeAt(file_.remaining() - std::min(unread, file_.remaining())), std::move(message));
    }

    [[noreturn]] static void refuse(j_common_ptr common) {
        char message[JMSG_LENGTH_MAX];
        common->err->format_message(common, message);
        const int code = common->err->msg_code;
        const bool isValid = code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED;
        of(common).failHere(isValid ? "image/unsupported" : "image/damaged", fmt::format("bad JPEG: {}", message));
    }

    // libjpeg only warns where pixels are lost, and paints them grey. A missing end marker alone loses none, unless
    // further scans were to come.
    static void onMessage(j_common_ptr common, int /*level*/) {
        const int code = common->err->msg_code;
        if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC ||
            (code == JWRN_JPEG_EOF && of(common).jpeg().progressive_mode != 0)) {
            refuse(common);
        }
    }

    static void limitScans(j_common_ptr common) {
        if (of(common).jpeg().input_scan_number > kMaxJpegScans) {
            of(common).failHere("image/too-large", fmt::format("the JPEG has more than {} scans", kMaxJpegScans));
        }
    }

    ByteReader file_;
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
    State state_;
};

// Photoshop, which wrote nearly all such files, stores the inks inverted.
void convertInksToRgba(Image& image, bool inverted) {
    const int flip = inverted ? 0 : 255;
    for (size_t at = 0; at < image.pixels.size(); at += kRgbaBytes) {
        uint8_t* pixel = &image.pixels[at];
        for (int ink = 0; ink < 3; ++ink) {
            pixel[ink] = static_cast<uint8_t>(((pixel[ink] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        }
        pixel[3] = 255;
    }
}

}  // namespace

ImageInfo describeJpeg(ByteReader file) { return JpegReader(file).describe(); }

Image decodeJpeg(ByteReader file) {
    JpegReader reader(file);
    checkRoomForPixels(file, reader.describe(), kMostJpegPixelsPerByte);
    jpeg_decompress_struct& jpeg = reader.jpeg();
    const bool hasInks = jpeg.num_components == 4;
    jpeg.out_color_space = hasInks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    Image image(jpeg.output_width, jpeg.output_height);
    while (jpeg.output_scanline < image.height) {
        JSAMPROW row = image.at(0, jpeg.output_scanline);
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
    if (hasInks) convertInksToRgba(image, jpeg.saw_Adobe_marker != 0);
    return image;
}

}  // namespace ogrecook::codecs
