#pragma once

// Cuts the long runs out of an XML text, so that tinyxml2 can take the rest whole and the runs in windows.

#include "formats/xml/xml_tree.h"

namespace ogrecook {

// The attribute that an emptied run gets; its value is the run's index.
constexpr std::string_view kRunAttribute = "ogrecook-run";

struct XmlOutline {
    std::string text;
    std::vector<XmlSegment> segments;
    // For each run, the source offsets that bound its windows.
    std::vector<std::vector<size_t>> runs;
};

// Looks only for the runs' own tags, and leaves all other judgement of the syntax to the parser.
XmlOutline outlineXml(const XmlSource& source, std::span<const std::string_view> longRuns);

// The length of a run's first child, given the text from that child to the end of its window. It is all of that
// text where a comment or the like makes the child's end uncertain.
size_t firstChildLength(std::string_view text);

}  // namespace ogrecook
