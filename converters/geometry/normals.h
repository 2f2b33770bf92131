#pragma once

#include "formats/mesh/mesh.h"

namespace ogrecook {

enum class NormalsFor { AllVertices, SetsWithout };

// Shades smoothly across the edges where faces meet at no more than the angle, whatever seams or submeshes lie
// between them, and splits vertices at the others. Poses and morph keys that have normals get new ones too. Strips
// and fans become lists; tangents and edge lists are left stale.
void generateNormals(Mesh& mesh, float creaseDegrees, NormalsFor which = NormalsFor::AllVertices);

}  // namespace ogrecook
