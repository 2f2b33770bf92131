#pragma once

#include "formats/base/diagnostic.h"
#include "formats/xml/xml_outline.h"

namespace ogrecook {

struct XmlSource {
    Blob text;  // in UTF-8
    std::string file;
    XmlOutline outline;

    // Counts lines, so it is for messages only.
    Place placeAt(size_t offset) const;
};

// A text handed to tinyxml2, the outline or a window, and how its lines map to the source's.
struct XmlPart {
    const XmlSource& source;
    std::span<const XmlSegment> segments;

    Place placeOfLine(int line) const;
};

}  // namespace ogrecook
