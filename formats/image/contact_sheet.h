#pragma once

#include <string>

#include "formats/image/image.h"

namespace ogrecook {

// Pictures of one size in a grid, each over its caption.
class ContactSheet {
public:
    // With no columns given, the grid is about square. Throws a usage error if the sheet would be too large.
    ContactSheet(size_t cells, uint32_t cellWidth, uint32_t cellHeight, uint32_t columns = 0);

    // An empty picture leaves the cell blank. Captions are cut to fit, and show only ASCII.
    void place(size_t cell, const Image& picture, std::string caption);

    [[nodiscard]] const Image& image() const { return image_; }

private:
    void writeCaption(uint32_t left, uint32_t top, std::string caption);

    uint32_t cellWidth_;
    uint32_t cellHeight_;
    uint32_t columns_;
    Image image_;
};

}  // namespace ogrecook
