#pragma once

// The fixes that rebuild more than a line.

#include "converters/check/edits.h"

namespace ogrecook::check {

// Gives a material of OGRE 0.9 its keyword, technique, pass and texture units. Empty if its braces are not all there.
Fix migrateEarlyMaterial(const script::Object& material);

// Turns "container Panel(Name)" into "overlay_element Name Panel".
Fix migrateElementHeader(const script::Object& element);

// Replaces a material's `set_texture_alias` lines by overrides of the texture units that its aliases reach, so that
// the parents need not change. Empty if nothing is to be done, or if it cannot be done safely.
Fix migrateTextureAliases(const script::Object& material);

}  // namespace ogrecook::check
