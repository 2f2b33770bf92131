#pragma once

#include "formats/mesh/mesh.h"
#include "formats/skeleton/skeleton.h"

namespace ogrecook {

// An image that a model carries inside itself, under the plain file name by which its materials call it.
struct EmbeddedTexture {
    std::string name;
    Blob contents;  // a whole image file
};

// What one source file holds: a .mesh fills in the mesh, a .skeleton the skeleton, and an import any of the parts.
struct Model {
    std::optional<Mesh> mesh;
    std::optional<Skeleton> skeleton;
    std::string materialScript;  // the text of a .material file
    std::vector<EmbeddedTexture> textures;
};

}  // namespace ogrecook
