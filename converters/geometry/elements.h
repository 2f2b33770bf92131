#pragma once

// Changes to the types of vertex elements.

#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh.h"

namespace ogrecook {

// Stores normals and tangents in ten bits a component. Those that poses or morph keys move stay as they are.
void packNormals(Mesh& mesh, const Place& place, Diagnostics& diagnostics);

// Stores colours of a byte a channel as `type`. Colours of no stated order are read as `unstated`.
void convertColours(Mesh& mesh, std::optional<ElementType> type, std::optional<ElementType> unstated);

// Makes one set of two, where both are floats and have no more than four components together. It has the lower number.
void joinTexCoords(Mesh& mesh, uint16_t first, uint16_t second, const Place& place, Diagnostics& diagnostics);

}  // namespace ogrecook
