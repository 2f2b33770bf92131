#pragma once

// Shapes whose normals, edges and seams can be worked out on paper.

#include "converters/model/model.h"

namespace ogrecook::testing {

// From -1 to 1, facing outward: eight vertices, with positions alone.
Mesh cube();

// Of radius 1 and 4 * rings * (rings - 1) triangles, with normals and a texture seam. Each half is a submesh.
Mesh globe(uint32_t rings);

// skinnedSheet(cells) with a pose, morph keys on a second copy, and two LOD levels, so that it has one of everything
// that refers to vertices by number. Its skeleton has all the bones that it uses, and a clip named Clip0.
Model livelySheet(uint32_t cells);

}  // namespace ogrecook::testing
