#pragma once

// What the parts of the binary mesh reader share. Each function is called with its chunk just entered.

#include "formats/mesh/mesh_chunks.h"
#include "formats/mesh/mesh_file.h"
#include "formats/mesh/mesh_rules.h"
#include "formats/serializer/chunks.h"

namespace ogrecook {

struct MeshReading {
    const Blob& contents;
    ChunkReader& reader;
    Diagnostics& diagnostics;
    Mesh& mesh;
    MeshVersion version;

    const MeshTraits& traits() const { return traitsOf(version); }
};

VertexData readGeometry(MeshReading& in);
// Reads the weight just entered, and those that follow it.
void readWeights(MeshReading& in, MeshChunk id, std::optional<VertexData>& vertices);

// An index list, with where its values start in the file.
struct PlacedIndices {
    Indices indices;
    size_t offset = 0;
};

PlacedIndices readIndexValues(ChunkReader& reader, uint64_t count, bool wide);
// The count and width, then the values.
PlacedIndices readIndices(MeshReading& in);
void checkIndices(const MeshReading& in, const Indices& indices, size_t offset, size_t subMesh);

void readLods(MeshReading& in);
void readEdgeLists(MeshReading& in);
void readPoses(MeshReading& in);
void readVertexAnimations(MeshReading& in);
// As a script in today's syntax.
std::string readEmbeddedMaterial(ChunkReader& reader);

}  // namespace ogrecook
