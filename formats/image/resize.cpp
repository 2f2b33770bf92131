#include "formats/image/resize.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/base/bytes.h"

namespace ogrecook {
namespace {

// The source pixels that make one target pixel, along one axis.
struct Footprint {
    uint32_t first = 0;
    std::vector<float> weights;
};

enum class Reach { CoveredArea, OnePixel };

// A box around each target pixel's centre, at least one source pixel wide: at that width it interpolates linearly.
std::vector<Footprint> footprints(uint32_t sourceSize, uint32_t targetSize, Reach reach) {
    const double step = static_cast<double>(sourceSize) / targetSize;
    const double radius = (reach == Reach::CoveredArea ? std::max(step, 1.0) : 1.0) / 2;
    std::vector<Footprint> all(targetSize);
    for (uint32_t target = 0; target < targetSize; ++target) {
        const double begin = std::max((target + 0.5) * step - radius, 0.0);
        const double end = std::min<double>((target + 0.5) * step + radius, sourceSize);
        all[target].first = static_cast<uint32_t>(begin);
        for (uint32_t source = all[target].first; source < end; ++source) {
            const double covered = std::min(end, source + 1.0) - std::max<double>(begin, source);
            all[target].weights.push_back(static_cast<float>(covered / (end - begin)));
        }
    }
    return all;
}

void blendRows(const Image& image, const Footprint& rows, std::vector<float>& blended) {
    std::fill(blended.begin(), blended.end(), 0.0F);
    const uint8_t* row = image.at(0, rows.first);
    for (const float weight : rows.weights) {
        for (size_t at = 0; at < blended.size(); ++at) blended[at] += weight * static_cast<float>(row[at]);
        row += blended.size();
    }
}

// The rounded mean of four pixels. Two channels are summed at a time, each in 16 bits of a word.
uint32_t meanOfFour(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    constexpr uint32_t kEvenBytes = 0x00FF00FF;
    constexpr uint32_t kHalves = 0x00020002;
    const auto meanAt = [&](int shift) {
        const uint32_t sum = (a >> shift & kEvenBytes) + (b >> shift & kEvenBytes) + (c >> shift & kEvenBytes) +
                             (d >> shift & kEvenBytes);
        return ((sum + kHalves) >> 2 & kEvenBytes) << shift;
    };
    return meanAt(0) | meanAt(8);
}

Image resample(const Image& image, uint32_t width, uint32_t height, Reach reach) {
    const std::vector<Footprint> columns = footprints(image.width, width, reach);
    Image resized(width, height);
    std::vector<float> blended(image.width * kRgbaBytes);
    uint8_t* target = resized.pixels.data();
    for (const Footprint& rows : footprints(image.height, height, reach)) {
        blendRows(image, rows, blended);
        for (const Footprint& column : columns) {
            float sums[kRgbaBytes] = {0.5F, 0.5F, 0.5F, 0.5F};  // so that the conversion below rounds
            const float* source = &blended[column.first * kRgbaBytes];
            for (const float weight : column.weights) {
                for (float& sum : sums) sum += weight * *source++;
            }
            for (const float sum : sums) *target++ = static_cast<uint8_t>(std::min(sum, 255.0F));
        }
    }
    return resized;
}

}  // namespace

Image resizeImage(const Image& image, uint32_t width, uint32_t height) {
    return resample(image, width, height, Reach::CoveredArea);
}

Image halveImage(const Image& image) {
    const uint32_t width = std::max(1U, image.width / 2);
    const uint32_t height = std::max(1U, image.height / 2);
    if (image.width % 2 != 0 || image.height % 2 != 0) return resample(image, width, height, Reach::OnePixel);
    Image half(width, height);
    for (uint32_t y = 0; y < height; ++y) {
        const uint8_t* upper = image.at(0, 2 * y);
        const uint8_t* lower = image.at(0, 2 * y + 1);
        uint8_t* target = half.at(0, y);
        for (size_t at = 0; at < width * kRgbaBytes; at += kRgbaBytes) {
            const auto pixel = [at](const uint8_t* row) { return loadUnaligned<uint32_t>(row + 2 * at); };
            storeUnaligned(target + at, meanOfFour(pixel(upper), pixel(upper + kRgbaBytes), pixel(lower),
                                                   pixel(lower + kRgbaBytes)));
        }
    }
    return half;
}

uint32_t mipmapLevelCount(uint32_t width, uint32_t height) { return std::bit_width(std::max(width, height)); }

std::vector<Image> makeMipmaps(Image image) {
    const uint32_t count = mipmapLevelCount(image.width, image.height);
    std::vector<Image> levels;
    levels.push_back(std::move(image));
    while (levels.size() < count) levels.push_back(halveImage(levels.back()));
    return levels;
}

}  // namespace ogrecook
