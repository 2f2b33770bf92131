#pragma once

#include "converters/cook/mesh_table.h"
#include "formats/pack/scene.h"

namespace ogrecook {

// One pack in the making. Records that refer to no file go straight to `writer`; material_draft.h and surface.h
// help with materials and geometry that are made in code.
class PackBuilder : public CookContext {
public:
    PackBuilder(const Resources& searchedResources, Diagnostics& sink, const PackOptions& chosenOptions,
                MeshTable::Loader loadModel);

    pack::Index addNode(std::string_view name, const pack::Transform& local = {}, pack::Index parent = pack::kNone);
    pack::Index addEntity(std::string_view name, pack::Index node, pack::Index mesh, pack::Entity settings = {});

    // Makes the textures and adds the environment. The writer is then ready to finish.
    void finish();

    TextureTable textures;
    MaterialTable materials;
    MeshTable meshes;
    pack::Environment environment;
};

}  // namespace ogrecook
