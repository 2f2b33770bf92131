#pragma once

#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh.h"

namespace ogrecook {

struct TangentOptions {
    uint32_t texCoordSet = 0;
    bool handedness = true;     // as a fourth component
    bool splitRotated = false;  // also where the texture turns by more than a right angle
    bool asTexCoords = false;   // in the next free set, for shaders older than the tangent semantic
    bool keepExisting = false;

    bool operator==(const TangentOptions&) const = default;
};

// Unit tangents along U, square to the normals, with vertices split where the texture is mirrored. As in OGRE and
// glTF, cross(normal, tangent) * w points up the picture, against V. Vertices that lack normals or texture
// coordinates get none, with a warning. Strips and fans become lists; edge lists are left stale.
void generateTangents(Mesh& mesh, const TangentOptions& options, const Place& place, Diagnostics& diagnostics);

}  // namespace ogrecook
