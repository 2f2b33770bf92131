#pragma once

// From OGRE's material scripts to the pack's model.

#include "converters/cook/material_draft.h"
#include "converters/cook/texture_table.h"
#include "formats/script/object.h"

namespace ogrecook {

// Texture names by alias, as a submesh gives them.
using TextureAliases = std::map<std::string, std::string, std::less<>>;

struct Lowering {
    const script::Object& material;
    const TextureAliases& aliases;
    CookContext& context;
    TextureTable& textures;

    Referrer referrerAt(Place place) const { return {std::move(place), fmt::format("material '{}'", material.name)}; }
    // Says that something is not drawn as it is written.
    void warn(Place place, std::string_view message) const {
        context.diagnostics.warning("material/approximated", std::move(place),
                                    fmt::format("material '{}': {}", material.name, message));
    }
};

// One draft for each level of detail, finest first; each but the last has its `coarserDistance`.
std::vector<MaterialDraft> lowerMaterial(const Lowering& lowering);

// All of a pass but its layers.
PassDraft lowerPassState(const script::Object& pass);

LayerDraft lowerTextureUnit(const script::Object& unit, const Lowering& lowering);

}  // namespace ogrecook
