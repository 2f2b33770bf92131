#pragma once

#include "formats/image/image.h"

namespace ogrecook {

// From 0 to 255, with the weights of BT.601.
inline int lumaOf(const uint8_t* pixel) { return (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2] + 128) >> 8; }

// Whether a mask, which may be null, lets a pixel be compared.
inline bool isUnmasked(const Image* mask, uint32_t x, uint32_t y) {
    return mask == nullptr || (lumaOf(mask->at(x, y)) >= 128 && mask->at(x, y)[3] >= 128);
}

// Structural similarity (Wang, Bovik, Sheikh and Simoncelli, 2004) of luma: the mean over windows of 8 x 8 pixels,
// set 4 apart. A window counts by the number of its pixels that the mask leaves.
double structuralSimilarity(const Image& a, const Image& b, const Image* mask = nullptr);

}  // namespace ogrecook
