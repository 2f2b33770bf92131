#pragma once

// What materials ask of textures and meshes.

#include "converters/check/script_report.h"

namespace ogrecook::check {

// Notes the files that a texture unit ends up with, once its last line and the material's aliases have had their say.
void noteTextures(const script::Object& unit, const Context& context);

// One fix does all of a material's aliases. It goes with the finding on the last of them, which must have been made.
void offerAliasMigration(const script::Object& material, const Context& context);

// The sets of texture coordinates that a material reads from its meshes, where no vertex program makes them.
void noteCoordinates(const script::Object& material, std::vector<CoordinateUse>& uses);

}  // namespace ogrecook::check
