#pragma once

#include "formats/script/script.h"

namespace ogrecook::script {

// Resolves a file's objects from first to last in one sweep, as the engine does. The imports must be in place.
void applyInheritance(Script& script, EngineVersion version, Surroundings& surroundings);

}  // namespace ogrecook::script
