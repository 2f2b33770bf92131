#pragma once

#include "converters/check/script_report.h"

namespace ogrecook::check {

// Applies every rule that needs no other file to a linked script, whose variables it expands.
ScriptReport checkScript(script::Script& script, const script::Grammar& grammar, EngineVersion version);

}  // namespace ogrecook::check
