#pragma once

// What tinyxml2 made of a piece of text, in plain arrays.

#include <span>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

// From this line of a derived text on, its lines are those of the source from this offset on.
struct XmlSegment {
    int firstLine = 1;
    size_t sourceOffset = 0;
};

struct XmlSource {
    Blob text;  // in UTF-8
    std::string file;
    // For each long run, the offsets that bound its windows.
    std::vector<std::vector<size_t>> runs;

    // Counts lines, so it is for messages only.
    Place placeAt(size_t offset) const;
};

// Where a parsed text came from.
struct XmlOrigin {
    const XmlSource& source;
    std::span<const XmlSegment> segments;

    Place placeOfLine(int line) const;
};

struct XmlAttribute {
    std::string_view name;
    std::string_view value;
};

struct XmlNode {
    std::string_view name;
    std::span<const XmlAttribute> attributes;
    const XmlNode* firstChild = nullptr;
    const XmlNode* nextSibling = nullptr;
    int line = 0;
};

// Points into itself: it can be moved, not copied.
struct XmlTree {
    std::vector<XmlNode> nodes;            // in the order of the text
    std::vector<XmlAttribute> attributes;  // likewise
    std::unique_ptr<char[]> strings;

    const XmlNode* first() const { return nodes.empty() ? nullptr : nodes.data(); }
};

// Parses any number of elements. Throws `xml/syntax`.
XmlTree parseXmlTree(std::string_view text, const XmlOrigin& origin);

}  // namespace ogrecook
