#include "runtime/compare/compare.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <cstring>
#include <limits>

#include "runtime/compare/ssim.h"

namespace ogrecook {
namespace {

enum class PixelVerdict { Masked, Matching, Forgiven, Differing };

int levelsApart(const uint8_t* a, const uint8_t* b) {
    int largest = 0;
    for (size_t channel = 0; channel < kRgbaBytes; ++channel) {
        largest = std::max(largest, std::abs(a[channel] - b[channel]));
    }
    return largest;
}

bool hasColourNear(const Image& image, uint32_t x, uint32_t y, const uint8_t* colour, const ImageTolerance& tolerance) {
    const uint32_t radius = tolerance.radius;
    for (uint32_t row = y - std::min(y, radius); row <= std::min(y + radius, image.height - 1); ++row) {
        for (uint32_t column = x - std::min(x, radius); column <= std::min(x + radius, image.width - 1); ++column) {
            if (static_cast<uint32_t>(levelsApart(image.at(column, row), colour)) <= tolerance.threshold) return true;
        }
    }
    return false;
}

struct PixelJudge {
    const Image& expected;
    const Image& actual;
    const ImageTolerance& tolerance;
    const Image* mask;

    PixelVerdict operator()(uint32_t x, uint32_t y) const {
        if (!isUnmasked(mask, x, y)) return PixelVerdict::Masked;
        if (static_cast<uint32_t>(levelsApart(expected.at(x, y), actual.at(x, y))) <= tolerance.threshold) {
            return PixelVerdict::Matching;
        }
        // Both ways, or a thin line that vanished would be forgiven for having background beside it.
        const bool hasMoved = hasColourNear(actual, x, y, expected.at(x, y), tolerance) &&
                              hasColourNear(expected, x, y, actual.at(x, y), tolerance);
        return hasMoved ? PixelVerdict::Forgiven : PixelVerdict::Differing;
    }
};

// Returns the row's sum of squared colour differences.
uint64_t compareRow(const PixelJudge& judge, uint32_t y, Comparison& result) {
    const uint32_t width = judge.expected.width;
    if (judge.mask == nullptr && std::memcmp(judge.expected.at(0, y), judge.actual.at(0, y), width * kRgbaBytes) == 0) {
        result.comparedPixels += width;
        return 0;
    }
    uint64_t squares = 0;
    for (uint32_t x = 0; x < width; ++x) {
        const PixelVerdict verdict = judge(x, y);
        if (verdict == PixelVerdict::Masked) continue;
        const uint8_t* a = judge.expected.at(x, y);
        const uint8_t* b = judge.actual.at(x, y);
        for (size_t channel = 0; channel < 3; ++channel)
            squares += (a[channel] - b[channel]) * (a[channel] - b[channel]);
        result.largestDifference = std::max(result.largestDifference, levelsApart(a, b));
        ++result.comparedPixels;
        if (verdict == PixelVerdict::Forgiven) ++result.forgivenPixels;
        if (verdict != PixelVerdict::Differing) continue;
        ++result.differingPixels;
        result.left = std::min(result.left, x);
        result.top = std::min(result.top, y);
        result.right = std::max(result.right, x);
        result.bottom = y;
    }
    return squares;
}

std::array<uint8_t, kRgbaBytes> colourOfVerdict(PixelVerdict verdict, const uint8_t* expected) {
    const auto faded = static_cast<uint8_t>(170 + lumaOf(expected) / 3);
    switch (verdict) {
        case PixelVerdict::Differing: return {230, 0, 0, 255};
        case PixelVerdict::Forgiven: return {255, 200, 0, 255};
        case PixelVerdict::Masked:
            return {static_cast<uint8_t>(faded - 70), static_cast<uint8_t>(faded - 40), faded, 255};
        case PixelVerdict::Matching: break;
    }
    return {faded, faded, faded, 255};
}

}  // namespace

double Comparison::differingPercent() const {
    return comparedPixels == 0 ? 0 : 100.0 * static_cast<double>(differingPixels) / static_cast<double>(comparedPixels);
}

Comparison compareImages(const Image& expected, const Image& actual, const ImageTolerance& tolerance,
                         const Image* mask) {
    assert(expected.width == actual.width && expected.height == actual.height);
    Comparison result;
    uint64_t squares = 0;
    for (uint32_t y = 0; y < expected.height; ++y)
        squares += compareRow({expected, actual, tolerance, mask}, y, result);

    const double samples = 3.0 * static_cast<double>(result.comparedPixels);
    result.psnr = squares == 0 ? std::numeric_limits<double>::infinity()
                               : 10 * std::log10(255.0 * 255.0 * samples / static_cast<double>(squares));
    result.ssim = squares == 0 ? 1 : structuralSimilarity(expected, actual, mask);
    const bool fewEnough =
        result.differingPixels <= tolerance.maxPixels || result.differingPercent() <= tolerance.maxPercent;
    // A mask that hides everything would make a check that cannot fail.
    result.passed =
        result.comparedPixels > 0 && fewEnough && result.psnr >= tolerance.minPsnr && result.ssim >= tolerance.minSsim;
    return result;
}

Image differenceImage(const Image& expected, const Image& actual, const ImageTolerance& tolerance, const Image* mask) {
    const PixelJudge judge{expected, actual, tolerance, mask};
    Image image(expected.width, expected.height);
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            std::memcpy(image.at(x, y), colourOfVerdict(judge(x, y), expected.at(x, y)).data(), kRgbaBytes);
        }
    }
    return image;
}

}  // namespace ogrecook
