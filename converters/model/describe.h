#pragma once

// What `info` says of meshes and skeletons.

#include "converters/model/model.h"
#include "formats/base/value.h"

namespace ogrecook {

// Add their members to an object.
void describeMesh(const Mesh& mesh, Value& facts);
void describeSkeleton(const Skeleton& skeleton, Value& facts);

}  // namespace ogrecook
