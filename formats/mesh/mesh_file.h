#pragma once

#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh.h"
#include "formats/mesh/mesh_version.h"

namespace ogrecook {

struct MeshFile {
    Mesh mesh;
    MeshVersion version = MeshVersion::V1_100;
    ByteOrder order = ByteOrder::Little;
    std::string materialScript;  // the materials that a v1.00 file embeds, in today's syntax
};

// Whether the bytes start as a binary mesh of any version does, known or not.
bool isMeshFile(ByteSpan bytes);

// Reads any version in either byte order. The mesh that it returns is valid: every index, weight, target and element
// is within what it refers to. Numbers may be NaN. The vertex buffers point into `contents` where they can.
MeshFile readMesh(const Blob& contents, std::string_view file, Diagnostics& diagnostics);

// Writes v1.30 or later. The mesh must be valid, and hold only what the version has (see downgradeMesh).
void writeMesh(const Mesh& mesh, ByteSink& sink, MeshVersion version = MeshVersion::V1_100,
               ByteOrder order = ByteOrder::Little);

}  // namespace ogrecook
