#include "formats/image/image.h"

#include <algorithm>

namespace ogrecook {

bool isOpaque(const Image& image) {
    // No early exit, so that the loop vectorises.
    uint8_t commonBits = 255;
    for (size_t pixel = 0; pixel < image.pixelCount(); ++pixel) {
        commonBits &= image.pixels[pixel * kRgbaBytes + 3];
    }
    return commonBits == 255;
}

void flipVertically(Image& image) {
    for (uint32_t y = 0; y < image.height / 2; ++y) {
        std::swap_ranges(image.at(0, y), image.at(0, y + 1), image.at(0, image.height - 1 - y));
    }
}

}  // namespace ogrecook
