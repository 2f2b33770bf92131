#pragma once

#include "converters/cook/texture_table.h"

namespace ogrecook {

namespace script {
struct Object;
}
struct MaterialDraft;

// OGRE changes a material to suit some uses.
enum class MaterialUse {
    Surface,
    Sky,      // leaves the depth buffer alone
    Overlay,  // unlit, and blind to the depth buffer
};

// Cooks each OGRE material that is asked for once.
class MaterialTable {
public:
    using Aliases = std::map<std::string, std::string, std::less<>>;

    MaterialTable(CookContext& context, TextureTable& textures);
    ~MaterialTable();

    // An empty name gives OGRE's default. One that is missing is reported, and gives the placeholder.
    // `aliases` replace the textures of the units that they name.
    pack::Index named(std::string_view name, const Referrer& referrer, MaterialUse use = MaterialUse::Surface,
                      const Aliases& aliases = {});
    // Unlit, two-sided and chequered.
    pack::Index placeholder();

    // The script that a model carries. It serves names that no script among the resources defines.
    void embed(std::string text, std::string_view modelFile);

private:
    const script::Object* findScript(std::string_view name);
    pack::Index addLevels(std::string_view name, std::vector<MaterialDraft> levels, MaterialUse use);

    CookContext& context_;
    TextureTable& textures_;
    std::map<std::tuple<std::string, MaterialUse, Aliases>, pack::Index> cooked_;
    std::set<std::string, std::less<>> missing_;
    std::vector<std::unique_ptr<script::Library>> embedded_;
    pack::Index placeholder_ = pack::kNone;
};

}  // namespace ogrecook
