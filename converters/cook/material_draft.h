#pragma once

// A material of the pack's model, still holding its parts in place of ranges.

#include <string>

#include "formats/pack/material.h"
#include "formats/pack/writer.h"

namespace ogrecook {

struct LayerDraft : pack::Layer {
    std::vector<pack::Index> textures;  // its frames
    std::vector<pack::CoordinateChange> changeList;
};

struct PassDraft : pack::Pass {
    std::vector<LayerDraft> layerList;
};

struct MaterialDraft : pack::Material {
    std::vector<PassDraft> passList;
    std::vector<pack::Deform> deformList;
};

// One unlit pass that shows a texture, or vertex colours alone for kNone.
MaterialDraft unlitMaterial(pack::Index texture);

pack::Index addMaterial(pack::Writer& writer, std::string_view name, const MaterialDraft& draft);

}  // namespace ogrecook
