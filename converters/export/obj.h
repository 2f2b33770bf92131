#pragma once

#include "converters/export/export_scene.h"

namespace ogrecook {

// A name as one word, which is all that OBJ readers agree on.
std::string objWord(std::string_view name);

// An object for each piece, with its first set of texture coordinates. `library` is the .mtl file's name.
void writeObj(const ExportScene& scene, std::string_view library, ByteSink& sink);

std::string objMaterialLibrary(const ExportScene& scene);

}  // namespace ogrecook
