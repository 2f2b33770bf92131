#pragma once

// From the elements of an overlay script to quads and captions.

#include <variant>

#include "converters/overlay/text_layout.h"
#include "formats/scene/scene.h"
#include "formats/script/object.h"

namespace ogrecook {

using OverlayPiece = std::variant<pack::OverlayBatch, TextBlock>;

// The 2D elements of an overlay, back to front. `settings` are a scene's properties, which stand in for what a
// program would fill in: `caption:ELEMENT`, `items:ELEMENT` and `visible:ELEMENT`.
std::vector<OverlayPiece> layOutElements(PackBuilder& builder, const script::Object& overlay,
                                         const scene::Properties& settings);

}  // namespace ogrecook
