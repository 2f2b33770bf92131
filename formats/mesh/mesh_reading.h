#pragma once

// What the parts of the binary mesh reader share. Each function is called with its chunk just entered.

#include "formats/mesh/mesh_chunks.h"
#include "formats/mesh/mesh_file.h"
#include "formats/mesh/mesh_rules.h"
#include "formats/serializer/chunks.h"

namespace ogrecook {

// The kinds of v2.1 file, which ogre-next writes.
enum class NextRevision { None, LegacyV1, R0, R1, R2 };

struct MeshReading {
    const Blob& contents;
    ChunkReader& reader;
    Diagnostics& diagnostics;
    Mesh& mesh;
    MeshVersion version;  // whose layout it has: a LegacyV1 file's is v1.100
    NextRevision next = NextRevision::None;
    bool hasShadowCopies = false;  // ogre-next may store all buffers again, for drawing shadow maps

    const MeshTraits& traits() const { return traitsOf(version); }
};

VertexData readGeometry(MeshReading& in);
void readBufferData(MeshReading& in, VertexData& vertices, uint16_t binding, uint16_t stride);
// Checks the declaration of the chunk at `start` against its buffers, and makes them little-endian.
void settleVertices(MeshReading& in, size_t start, VertexData& vertices);
Operation readOperation(ChunkReader& reader);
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
// The fields of a v2.1 mesh chunk.
void readNextHeader(MeshReading& in);
// What follows the material's name.
void readNextSubMesh(MeshReading& in, SubMesh& subMesh);
void readNextLods(MeshReading& in);
// Puts what was read in the terms of the 1.x line.
void finishNextMesh(MeshReading& in);

}  // namespace ogrecook
