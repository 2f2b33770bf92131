#pragma once

#include <deque>

#include "converters/cook/material_table.h"
#include "converters/model/model.h"

namespace ogrecook {

// A model that has become a mesh of the pack.
struct CookedMesh {
    std::string name;
    std::string file;
    Model model;  // has a mesh
    pack::Index index = 0;
    pack::Index firstVertexSet = 0;  // the pack has one for each of Mesh::vertexSets(), with the same vertices
    std::map<size_t, const CookedMesh*> manualLevels;  // by their place among the pack mesh's levels
};

// Cooks each mesh that is asked for once. Materials are left until an entity needs them.
class MeshTable {
public:
    // Reads any model that `convert` reads.
    using Loader = std::function<Model(const Resource& file)>;

    MeshTable(CookContext& context, TextureTable& textures, MaterialTable& materials, Loader loader);

    // One that is missing is reported, and gives null.
    const CookedMesh* named(std::string_view name, const Referrer& referrer);
    // Throws if the model has no mesh.
    const CookedMesh& add(std::string_view name, std::string_view file, Model model);
    // A chequered cube.
    pack::Index placeholder();

    // Cooks the materials of one entity, and returns its pack::Entity::materials. `overrides` is by submesh; where
    // it is short or has kNone, the submesh's own material is used.
    pack::Array<pack::Index> dress(const CookedMesh& mesh, std::vector<pack::Index> overrides = {});

    const std::deque<CookedMesh>& all() const { return cooked_; }

private:
    CookedMesh& addFullDetail(std::string_view name, std::string_view file, Model model);
    void addLevels(CookedMesh& cooked);
    pack::Index ownMaterial(const CookedMesh& mesh, size_t subMesh);
    void setDefaultMaterials(const CookedMesh& mesh, std::span<const pack::Index> materials);

    CookContext& context_;
    TextureTable& textures_;
    MaterialTable& materials_;
    Loader loader_;
    std::deque<CookedMesh> cooked_;
    std::map<std::string, const CookedMesh*, std::less<>> byName_;
    std::map<std::string, const CookedMesh*> byFile_;
    std::map<pack::Index, std::vector<pack::Index>> defaultMaterials_;  // by mesh: those of its first entity
    pack::Index placeholder_ = pack::kNone;
};

}  // namespace ogrecook
