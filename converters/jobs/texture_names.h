#pragma once

#include "converters/model/model.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

// Many models have a body.bmp. Renames, in the model's script too, each texture whose name in `folder` is taken by
// other content: an earlier source's in the same call or, unless `replace` is set, any.
void avoidTakenTextureNames(Model& model, const std::string& source, std::string_view folder, bool replace,
                            Diagnostics& diagnostics);

}  // namespace ogrecook
