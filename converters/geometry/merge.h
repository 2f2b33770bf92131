#pragma once

#include "converters/model/model.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

// Adds another model's submeshes, materials, textures and clips. Throws `merge/skeletons-differ` unless both are
// moved by the same bones, or neither by any. `place` is the other's.
void mergeModel(Model& model, Model other, const Place& place, Diagnostics& diagnostics);

}  // namespace ogrecook
