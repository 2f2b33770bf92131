#pragma once

#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh.h"
#include "formats/mesh/mesh_version.h"

namespace ogrecook {

// Only v1.00 has these.
struct EmbeddedMaterial {
    std::string name;
    Vec3 ambient{1};
    Vec3 diffuse{1};
    Vec3 specular{0};
    float shininess = 0;
    std::vector<std::string> textures;
};

struct MeshFile {
    Mesh mesh;
    MeshVersion version = MeshVersion::V1_100;
    ByteOrder order = ByteOrder::Little;
    std::vector<EmbeddedMaterial> materials;
};

// Whether the bytes start as a binary mesh of any version does, known or not.
bool isMeshFile(ByteSpan bytes);

// Reads any version in either byte order. The mesh that it returns is valid: every index, weight, target and element
// is within what it refers to. Numbers may be NaN. The vertex buffers point into `contents` where they can.
MeshFile readMesh(const Blob& contents, std::string_view file, Diagnostics& diagnostics);

// Writes v1.30 or later. The mesh must be valid, and hold only what the version has (see fitMeshToEngine).
void writeMesh(const Mesh& mesh, ByteSink& sink, MeshVersion version = MeshVersion::V1_100,
               ByteOrder order = ByteOrder::Little);

}  // namespace ogrecook
