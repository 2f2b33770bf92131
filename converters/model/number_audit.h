#pragma once

#include "converters/model/model.h"
#include "formats/base/diagnostic.h"

namespace ogrecook {

// Looks for NaN and infinity in a binary mesh's vertices and weights. In a position or weight that is an error, since
// the mesh cannot be drawn; in another attribute a warning, since old exporters left such tangents in meshes that
// work. `contents` is the file that was read, for giving byte offsets.
void auditNumbers(const Mesh& mesh, const Blob& contents, std::string_view file, Diagnostics& diagnostics);

// For a model that was computed: throws `model/overflow` where finite inputs have led to positions, transforms or
// times that are not.
void requireFiniteNumbers(const Model& model, const std::string& file);

}  // namespace ogrecook
