#include "converters/cook/material_draft.h"

namespace ogrecook {

MaterialDraft unlitMaterial(pack::Index texture) {
    MaterialDraft draft;
    PassDraft& pass = draft.passList.emplace_back();
    pass.lighting.enabled = false;
    if (texture != pack::kNone) pass.layerList.emplace_back().textures = {texture};
    return draft;
}

pack::Index addMaterial(pack::Writer& writer, std::string_view name, const MaterialDraft& draft) {
    std::vector<pack::Pass> passes;
    for (const PassDraft& pass : draft.passList) {
        std::vector<pack::Layer> layers;
        for (const LayerDraft& layer : pass.layerList) {
            pack::Layer& record = layers.emplace_back(layer);
            record.frames = writer.addArray(layer.textures);
            record.changes = writer.addAll(layer.changeList);
        }
        passes.emplace_back(pass).layers = writer.addAll(layers);
    }
    pack::Material material = static_cast<const pack::Material&>(draft);
    material.name = writer.addText(name);
    material.passes = writer.addAll(passes);
    material.deforms = writer.addAll(draft.deformList);
    return writer.add(material);
}

}  // namespace ogrecook
