#pragma once

#include "converters/cook/pack_builder.h"
#include "formats/scene/scene.h"

namespace ogrecook {

// Cooks the overlays that a scene's `overlay` properties show. `overlayScroll`, `overlayRotate` and `overlayScale`
// move the one that was named last.
void cookOverlays(PackBuilder& builder, const scene::Properties& properties);

// The named overlays, over grey.
void cookOverlayPreview(PackBuilder& builder, std::span<const std::string> names, std::string_view file);

// A specimen of each of the named fonts.
void cookFontPreview(PackBuilder& builder, std::span<const std::string> names, std::string_view file);

}  // namespace ogrecook
