#pragma once

// OGRE models for other programs.

#include "converters/model/model.h"
#include "formats/base/job.h"

namespace ogrecook {

class Resources;

enum class ExportFormat { Gltf, Glb, Obj };

// By the extension: .gltf, .glb or .obj.
std::optional<ExportFormat> exportFormatOf(std::string_view path);

struct ExportTarget {
    ExportFormat format = ExportFormat::Glb;
    std::string path;
    IfExists ifExists = IfExists::Replace;
};

// Writes the model to the job's outputs, and returns the textures that must lie beside it. glTF is one self-contained
// file; OBJ has a .mtl. The model's skeleton must be loaded already. Materials and textures are its own, or else found
// through `resources`. `source` labels messages.
std::vector<EmbeddedTexture> exportModel(const Model& model, const std::string& source, const ExportTarget& target,
                                         Resources& resources, Job& job);

}  // namespace ogrecook
