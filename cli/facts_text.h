#pragma once

#include "formats/base/value.h"

namespace ogrecook {

// An object as people read it: a line a member, lists of objects as tables, and nothing for what is empty.
std::string factsText(const Value& facts);

}  // namespace ogrecook
