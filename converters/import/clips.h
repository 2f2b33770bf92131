#pragma once

#include "converters/import/import.h"
#include "converters/import/rig.h"

namespace ogrecook {

constexpr std::string_view kDefaultClipName = "default";

// A stretch of a take that becomes an animation. Times are the take's, in seconds.
struct Clip {
    std::string name;
    size_t take = 0;
    double start = 0;
    double end = 0;
};

// "Walk=1-30". Throws a usage error.
ClipRange parseClipOption(std::string_view text);

// The file that OGRE's Milkshape exporter took: "1,30,Walk" a line, and // for comments.
std::vector<ClipRange> parseSplitFile(std::string_view text, const std::string& file);

// The ranges, cut from the rig's one take; without ranges, each take whole.
std::vector<Clip> chooseClips(const Rig& rig, const std::vector<ClipRange>& ranges, double framesPerSecond,
                              Diagnostics& diagnostics);

// The times, counted from the clip's start, at which it needs keys: both its ends and the source's keys between them.
// OGRE 1.x would otherwise run from a track's last key back round to its first.
std::vector<double> keyTimesIn(const Clip& clip, std::vector<double> sourceTimes);

}  // namespace ogrecook
