#pragma once

#include "formats/base/value.h"

namespace ogrecook::project {

// The JSON Schema of ogrecook.toml, made from the same option lists that read the file.
Value projectSchema();

}  // namespace ogrecook::project
