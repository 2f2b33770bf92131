// Assimp, opened when first needed so that the program starts quickly and runs without it. Only its C functions may be
// called, and only through here: the inline C++ members of its structs would need it linked.
#pragma once

#include <functional>
#include <optional>
#include <variant>

#include "converters/import/assimp_scene.h"

namespace ogrecook {

// Throws, as the environment's fault, if it is not installed.
void openAssimp();

using AssimpFileReader = std::function<std::optional<Blob>(std::string_view name)>;

// The scene, with one kind of primitive a mesh, or Assimp's reason for refusing it. Files are read through `read`, and
// in no other way. Assimp's own memory is not given back, so this is for a process that then ends.
std::variant<AssimpScene, std::string> runAssimp(const std::string& name, const AssimpFileReader& read);

}  // namespace ogrecook
