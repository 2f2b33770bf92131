#pragma once

#include <functional>

#include "runtime/stage/shot.h"
#include "runtime/stage/view.h"

namespace ogrecook::runtime {

// The views of a shot, in drawing order: the pack's viewports or, where it has none or the shot names or places a
// camera, one that fills the picture. `sceneBounds` is called only where something is fitted to the scene.
std::vector<View> viewsOf(const pack::Pack& pack, const Shot& shot, std::span<const pack::Transform> nodes,
                          const std::function<pack::Box()>& sceneBounds);

// Whether the shot's camera goes by Shot::framed.
bool framesScene(const pack::Pack& pack, const Shot& shot);

}  // namespace ogrecook::runtime
