#pragma once

#include "converters/model/model.h"
#include "formats/base/engine_version.h"
#include "formats/base/job.h"

namespace ogrecook {

class Resources;

struct SaveOptions {
    EngineVersion engine;
    ByteOrder order = ByteOrder::Little;
    IfExists ifExists = IfExists::Replace;
    bool replaceTextures = false;
};

// Whether a path ends in .mesh, .skeleton or .xml.
bool isOgreOutput(std::string_view path);

// Writes a model as OGRE's files, binary or XML as `path` says. Its other parts go beside that file, under the same
// name. `source` labels messages.
void saveModel(Model model, const std::string& source, const std::string& path, const SaveOptions& options, Job& job);

// Writes a model as glTF or OBJ, as `path` says. Its materials and textures are found through `resources`.
void saveExported(const Model& model, const std::string& source, const std::string& path, const SaveOptions& options,
                  Resources& resources, Job& job);

}  // namespace ogrecook
