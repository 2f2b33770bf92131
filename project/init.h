#pragma once

#include "formats/base/engine_version.h"

namespace ogrecook::project {

// The text of a project file for what the current folder holds.
std::string proposeProjectFile(EngineVersion engine);

}  // namespace ogrecook::project
