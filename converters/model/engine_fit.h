#pragma once

// Changes what an engine could not load, and says what was changed or lost. Whatever it can load stays as it is.

#include "converters/model/model.h"
#include "formats/base/diagnostic.h"
#include "formats/base/engine_version.h"

namespace ogrecook {

constexpr size_t kMostBonesInOgre = 256;

// The first engine that knows an element type.
EngineVersion firstEngineWith(ElementType type);

void fitMeshToEngine(Mesh& mesh, EngineVersion engine, ByteOrder order, const Place& source, Diagnostics& diagnostics);
void fitSkeletonToEngine(Skeleton& skeleton, EngineVersion engine, const Place& source, Diagnostics& diagnostics);

}  // namespace ogrecook
