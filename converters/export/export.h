#pragma once

// OGRE models for other programs.

#include "converters/model/model.h"
#include "formats/base/job.h"

namespace ogrecook {

class Resources;

enum class ExportFormat { Gltf, Glb, Obj };

// By the extension: .gltf, .glb or .obj.
std::optional<ExportFormat> exportFormatOf(std::string_view path);

// Writes the model, in the format that `path` names, to the job's outputs. glTF is one self-contained file; OBJ has a
// .mtl and its textures beside it. The model's skeleton must be loaded already. Materials and textures are its own,
// or else found through `resources`. `source` labels messages.
void exportModel(const Model& model, std::string_view source, const std::string& path, IfExists ifExists,
                 Resources& resources, Job& job);

}  // namespace ogrecook
