#pragma once

// Cuts the long runs out of an XML text, so that tinyxml2 can take the rest whole and the runs in windows.

#include <span>
#include <string>

#include "formats/base/bytes.h"

namespace ogrecook {

// The attribute that an emptied run gets; its value is the run's index.
constexpr const char* kRunAttribute = "ogrecook-run";

// From this line of a derived text on, its lines are those of the source from this offset on.
struct XmlSegment {
    int firstLine = 1;
    size_t sourceOffset = 0;
};

struct XmlOutline {
    std::string text;
    std::vector<XmlSegment> segments;
    // For each run, the source offsets that bound its windows.
    std::vector<std::vector<size_t>> runs;
    // The start tag of a run that never ends.
    std::string_view unclosedName;
    size_t unclosedOffset = 0;
};

// Looks only for the runs' own tags, and leaves all other judgement of the syntax to the parser.
XmlOutline outlineXml(const Blob& source, std::span<const std::string_view> longRuns);

}  // namespace ogrecook
