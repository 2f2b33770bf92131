#pragma once

#include "formats/script/grammar.h"
#include "formats/script/object.h"

namespace ogrecook::script {

// Rewrites an object, whose variables are expanded, into the form that Library::find() promises. What the engine
// would not take is dropped, with a warning.
void normalise(Object& object, const Grammar& grammar, EngineVersion version, Arena& arena, Findings& findings);

}  // namespace ogrecook::script
