#pragma once

// A small project on disk, for the tests and benchmarks of `build` and `verify`.

#include <map>

#include "testing/process.h"

namespace ogrecook::testing {

// A square that faces +Z, as OGRE XML.
std::string squareMeshXml(std::string_view material, int halfSide = 1);
// An unlit material of one texture.
std::string texturedMaterial(std::string_view name, std::string_view texture);
// A TGA of one grey pixel.
std::string greyTexture(uint8_t level);

// Converts models/**/*.mesh.xml into build/meshes, and cooks those into build/packs. `cookKeys` end the [[cook]] table.
std::string sampleProjectFile(std::string_view cookKeys = {});
// Writes models/NAME.mesh.xml, and media/NAME.material and .tga. NAME may start with a folder.
void addSampleAsset(const TempFolder& project, std::string_view name, uint8_t level = 200);

// Every file below a folder with its content, apart from a build's own records.
std::map<std::string, std::string> snapshotOf(const std::string& folder);

}  // namespace ogrecook::testing
