#pragma once

#include "converters/diff/content.h"
#include "converters/diff/tolerance.h"

namespace ogrecook {

struct Difference {
    std::string where;  // "animation 'Walk': track 'Hip': rotations"
    std::string what;   // "3 of 20 differ, by up to 0.25; the first is number 4"
    bool derived = false;
};

// In the order of the first.
std::vector<Difference> compareContent(const Content& first, const Content& second, const DiffTolerance& tolerance);

}  // namespace ogrecook
