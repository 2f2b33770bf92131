#pragma once

// The rules that hold several lines of a block against each other.

#include "converters/check/script_report.h"

namespace ogrecook::check {

void checkMeaning(const script::Object& block, const Context& context);

}  // namespace ogrecook::check
