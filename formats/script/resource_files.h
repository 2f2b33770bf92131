#pragma once

#include "formats/archive/resources.h"
#include "formats/script/library.h"

namespace ogrecook::script {

// The scripts among a job's resources, named by Resource::file. The resources must outlive the result.
ScriptFiles scriptFilesOf(const Resources& resources);

}  // namespace ogrecook::script
