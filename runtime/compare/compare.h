#pragma once

// Judges whether two pictures show the same thing.

#include "formats/image/image.h"

namespace ogrecook {

inline constexpr uint32_t kMaxSearchRadius = 16;

struct ImageTolerance {
    // Two pixels match when no channel differs by more levels than this.
    uint32_t threshold = 2;
    // A pixel that does not match is forgiven as a moved edge when each picture has the other's colour this near.
    uint32_t radius = 0;
    // How many differing pixels pass: this many, or this share of those compared, whichever is more.
    uint32_t maxPixels = 0;
    double maxPercent = 0;
    double minPsnr = 0;
    double minSsim = -1;
};

struct Comparison {
    size_t comparedPixels = 0;
    size_t differingPixels = 0;
    size_t forgivenPixels = 0;  // by the search radius
    int largestDifference = 0;  // in levels
    // The box that holds the differing pixels, both corners included.
    uint32_t left = UINT32_MAX;
    uint32_t top = UINT32_MAX;
    uint32_t right = 0;
    uint32_t bottom = 0;
    double psnr = 0;  // of red, green and blue, in decibels; infinite where they are equal
    double ssim = 0;
    bool passed = false;

    double differingPercent() const;
};

// The images, and the mask if there is one, have one size. Only pixels where the mask is light are compared.
Comparison compareImages(const Image& expected, const Image& actual, const ImageTolerance& tolerance,
                         const Image* mask = nullptr);

// The expected picture, faded, with differing pixels in red, forgiven ones in yellow and masked ones in blue.
Image differenceImage(const Image& expected, const Image& actual, const ImageTolerance& tolerance,
                      const Image* mask = nullptr);

}  // namespace ogrecook
