#pragma once

// Which of an heir's blocks overrides which of its parent's.

#include <limits>

#include "formats/script/object.h"

namespace ogrecook::script {

inline constexpr size_t kUnpaired = std::numeric_limits<size_t>::max();

// For each of the parent's blocks, the index of the child's that overrides it. Names pair first; then unnamed blocks
// pair in order, from the last name that was paired.
std::vector<size_t> pairBlocks(const Object& parent, const Object& child, bool readByLine, Findings& findings);

// Makes the parent a finding's related place.
void pointToParent(Finding& finding, const Object& parent);

}  // namespace ogrecook::script
