#pragma once

#include <vector>

#include "formats/image/image.h"

// Channels are filtered apart and on their stored values, as a GPU filters them: alpha in game
// textures is as often a mask or a gloss map as it is coverage.
namespace ogrecook {

// Averages the covered area when shrinking, and interpolates linearly when enlarging.
Image resizeImage(const Image& image, uint32_t width, uint32_t height);

// The next mipmap level: each side halved, rounding down, to no less than 1. As in OpenGL drivers, a pixel is one
// bilinear sample of the level above, which is the mean of four only where both sides are even.
Image halveImage(const Image& image);

// How many levels lead from this size down to 1 x 1, both included.
uint32_t mipmapLevelCount(uint32_t width, uint32_t height);

// The image itself, then every level down to 1 x 1.
std::vector<Image> makeMipmaps(Image image);

}  // namespace ogrecook
