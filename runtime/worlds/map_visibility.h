#pragma once

#include "formats/pack/worlds.h"
#include "runtime/stage/part.h"

namespace ogrecook::runtime {

// Throws unless every number in the map's arrays leads somewhere.
void validateMap(const pack::Pack& pack, const pack::Map& map);

// For each surface, whether the view may show it: the eye's cluster sees one of its leaves, and it touches the
// frustum. From inside a wall or outside the map, all clusters are seen.
std::vector<bool> visibleSurfaces(const pack::Pack& pack, const pack::Map& map, const View& view);

}  // namespace ogrecook::runtime
