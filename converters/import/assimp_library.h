#pragma once

// Assimp, opened when first needed so that the program starts quickly and runs without it. Only its C functions may be
// called, and only through here: the inline C++ members of its structs would need it linked.

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/scene.h>

#include <memory>

#include "converters/import/import.h"

namespace ogrecook {

using AssimpScene = std::unique_ptr<const aiScene, decltype(&aiReleaseImport)>;

// Validated, with polygons cut into triangles and one kind of primitive a mesh. Files that the source refers to are
// read through `resources`, and in no other way.
AssimpScene loadAssimpScene(const ImportSource& source, Resources& resources, Diagnostics& diagnostics);

struct AssimpMaterialFunctions {
    decltype(&aiGetMaterialFloatArray) floats;
    decltype(&aiGetMaterialIntegerArray) integers;
    decltype(&aiGetMaterialString) text;
};

const AssimpMaterialFunctions& assimpMaterialFunctions();

inline std::string toString(const aiString& text) { return {text.data, text.length}; }

// "my%20map.png" as "my map.png": glTF and Collada refer to files by URI.
std::string withoutUriEscapes(std::string_view uri);

}  // namespace ogrecook
