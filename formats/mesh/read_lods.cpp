#include <algorithm>
#include <cmath>

#include "formats/mesh/mesh_reading.h"

namespace ogrecook {
namespace {

// Before v1.100: a usage chunk around a name, or around one index list a submesh.
void readUniformLevel(MeshReading& in, size_t level, bool manual) {
    ChunkReader& reader = in.reader;
    reader.expect(MeshChunk::LodUsage, "a LOD level");
    const auto value = reader.read<float>();
    in.mesh.lods[level].value = in.traits().lods == MeshTraits::Lods::SquaredDistances ? std::sqrt(value) : value;
    if (manual) {
        reader.expect(MeshChunk::LodManual, "the name of a LOD level's mesh");
        in.mesh.lods[level].manualMesh = reader.readLine();
        return;
    }
    for (size_t subMesh = 0; subMesh < in.mesh.subMeshes.size(); ++subMesh) {
        reader.expect(MeshChunk::LodGenerated, "a LOD level's indices");
        PlacedIndices placed = readIndices(in);
        checkIndices(in, placed.indices, placed.offset, subMesh);
        in.mesh.subMeshes[subMesh].lods[level] = std::move(placed.indices);
    }
}

// From v1.100 a level draws a range of an index buffer, which may be that of an earlier level.
class RangedLevelReader {
public:
    explicit RangedLevelReader(MeshReading& in) : in_(in), bufferOf_(in.mesh.subMeshes.size()) {}

    void read(size_t level) {
        ChunkReader& reader = in_.reader;
        const bool manual = reader.enter(MeshChunk::LodManual);
        if (!manual) reader.expect(MeshChunk::LodGenerated, "a LOD level");
        in_.mesh.lods[level].value = reader.read<float>();
        if (manual) in_.mesh.lods[level].manualMesh = reader.readLine();
        for (size_t subMesh = 0; subMesh < bufferOf_.size(); ++subMesh) {
            bufferOf_[subMesh].emplace_back();
            if (!manual) in_.mesh.subMeshes[subMesh].lods[level] = readRange(subMesh);
        }
    }

private:
    Indices readRange(size_t subMesh) {
        ChunkReader& reader = in_.reader;
        const Place place = reader.place();
        const uint64_t count = reader.read<uint32_t>();
        const uint64_t first = reader.read<uint32_t>();
        const auto sharedLevel = reader.read<uint32_t>();
        auto& buffers = bufferOf_[subMesh];
        if (sharedLevel == kOwnLodBuffer) {
            const bool wide = reader.readBool();
            buffers.back() = std::make_shared<PlacedIndices>(readIndexValues(reader, reader.read<uint32_t>(), wide));
        } else if (sharedLevel >= 1 && sharedLevel < buffers.size()) {
            buffers.back() = buffers[sharedLevel - 1];
        }
        const PlacedIndices* buffer = buffers.back().get();
        if (buffer == nullptr || first + count > buffer->indices.values.size()) {
            fail("mesh/index-out-of-range", place, "a LOD level uses indices that its buffer does not have");
        }
        const uint32_t* values = buffer->indices.values.data() + first;
        Indices range{{values, values + count}, buffer->indices.wide};
        checkIndices(in_, range, buffer->offset + first * (range.wide ? sizeof(uint32_t) : sizeof(uint16_t)), subMesh);
        return range;
    }

    MeshReading& in_;
    std::vector<std::vector<std::shared_ptr<const PlacedIndices>>> bufferOf_;  // by submesh, then level
};

}  // namespace

void readLods(MeshReading& in) {
    ChunkReader& reader = in.reader;
    Mesh& mesh = in.mesh;
    reader.describe("the LOD levels");
    if (!mesh.lods.empty()) reader.failChunk("mesh/repeated-chunk", "the LOD levels are given twice");
    if (in.traits().lods != MeshTraits::Lods::SquaredDistances) {
        const auto place = [&] { return reader.placeAt(reader.chunkStart()); };
        mesh.lodStrategy = lodStrategyNamed(reader.readLine(), place, in.diagnostics);
    }
    const size_t levels = std::max<size_t>(reader.read<uint16_t>(), 1) - 1;  // the count includes full detail
    if (levels > kMostLodLevels) {
        reader.failChunk("limit/lod-levels", fmt::format("{} LOD levels are more than {}", levels, kMostLodLevels));
    }
    mesh.lods.resize(levels);
    for (SubMesh& subMesh : mesh.subMeshes) subMesh.lods.resize(levels);

    if (in.traits().lods == MeshTraits::Lods::Mixed) {
        RangedLevelReader ranged(in);
        for (size_t level = 0; level < levels; ++level) ranged.read(level);
    } else {
        const bool manual = reader.readBool();
        for (size_t level = 0; level < levels; ++level) readUniformLevel(in, level, manual);
    }
}

}  // namespace ogrecook
