#include "formats/image/contact_sheet.h"

#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "formats/base/diagnostic.h"

namespace ogrecook {
namespace {

constexpr uint32_t kCellGap = 4;
constexpr uint32_t kCaptionHeight = 16;
constexpr uint8_t kSheetLevel = 40;
constexpr uint8_t kCaptionLevel = 230;

void fillGrey(Image& image, uint32_t left, uint32_t top, uint32_t right, uint32_t bottom, uint8_t level) {
    const std::array<uint8_t, kRgbaBytes> pixel{level, level, level, 255};
    for (uint32_t y = top; y < std::min(bottom, image.height); ++y) {
        for (uint32_t x = left; x < std::min(right, image.width); ++x)
            std::memcpy(image.at(x, y), pixel.data(), pixel.size());
    }
}

}  // namespace

ContactSheet::ContactSheet(size_t cells, uint32_t cellWidth, uint32_t cellHeight, uint32_t columns)
    : cellWidth_(cellWidth),
      cellHeight_(cellHeight),
      columns_(std::min<size_t>(cells, columns > 0 ? columns : static_cast<size_t>(std::ceil(std::sqrt(cells))))) {
    const uint64_t rows = (cells + columns_ - 1) / columns_;
    const uint64_t width = kCellGap + uint64_t{columns_} * (cellWidth + kCellGap);
    const uint64_t height = kCellGap + rows * (cellHeight + kCaptionHeight);
    if (std::max(width, height) > kMaxImageSide || width * height > kMaxImagePixels)
        failUsage(fmt::format("the contact sheet would be {}x{} pixels", width, height), "give a smaller --size");
    image_ = Image(width, height);
    fillGrey(image_, 0, 0, image_.width, image_.height, kSheetLevel);
}

void ContactSheet::place(size_t cell, const Image& picture, std::string caption) {
    const uint32_t left = kCellGap + cell % columns_ * (cellWidth_ + kCellGap);
    const uint32_t top = kCellGap + cell / columns_ * (cellHeight_ + kCaptionHeight);
    for (uint32_t y = 0; y < picture.height; ++y)
        std::memcpy(image_.at(left, top + y), picture.at(0, y), picture.width * kRgbaBytes);
    writeCaption(left, top + cellHeight_ + kCellGap, std::move(caption));
}

void ContactSheet::writeCaption(uint32_t left, uint32_t top, std::string caption) {
    // The font is made of rectangles, which come as four of these each.
    struct Corner {
        float x, y, z;
        uint32_t colour;
    };
    constexpr size_t kMostCornersPerLetter = 64;

    std::replace_if(
        caption.begin(), caption.end(), [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    while (stb_easy_font_width(caption.data()) > static_cast<int>(cellWidth_)) caption.pop_back();
    std::vector<Corner> corners(caption.size() * kMostCornersPerLetter);
    const size_t count =
        stb_easy_font_print(left, top, caption.data(), nullptr, corners.data(), corners.size() * sizeof(Corner));
    for (size_t index = 0; index < count; ++index) {
        const Corner& from = corners[4 * index];
        const Corner& to = corners[4 * index + 2];
        fillGrey(image_, from.x, from.y, to.x, to.y, kCaptionLevel);
    }
}

}  // namespace ogrecook
