#pragma once

#include "converters/diff/content.h"
#include "converters/diff/tolerance.h"

namespace ogrecook {

// Pairs primitives by where they are, and says which have no partner and how the partners' attributes differ.
std::vector<std::string> comparePrimitives(const Primitives& a, const Primitives& b, const DiffTolerance& tolerance);

// The mean of the corners, by which submeshes of one name are told apart.
Vec3 middleOf(const Primitives& primitives);

}  // namespace ogrecook
