#pragma once

// The rules that hold several lines of a block against each other.

#include "converters/check/script_report.h"

namespace ogrecook::check {

void checkMeaning(const script::Object& block, const Context& context);

// The sets of texture coordinates that a material reads from its meshes, where no vertex program makes them.
void noteCoordinates(const script::Object& material, std::vector<CoordinateUse>& uses);

}  // namespace ogrecook::check
