#include <algorithm>

#include "formats/base/text.h"
#include "formats/mesh/mesh_reading.h"

namespace ogrecook {
namespace {

constexpr std::string_view kMeshVersionPrefix = "[MeshSerializer_";

MeshVersion meshVersionOf(ByteSpan bytes, std::string_view file) {
    if (!isMeshFile(bytes)) fail("mesh/not-a-mesh", Place::atByte(file, 0), "this is not a binary OGRE mesh");
    const std::string_view line = serializerVersion(bytes).substr(kMeshVersionPrefix.size());
    const std::string_view name = line.substr(0, line.find_first_of(" ]"));
    for (int version = 0; version <= static_cast<int>(MeshVersion::V2_1); ++version) {
        if (traitsOf(static_cast<MeshVersion>(version)).name == name) return static_cast<MeshVersion>(version);
    }
    fail("mesh/unknown-version", Place::atByte(file, 2), fmt::format("the mesh's version, {}, is unknown", name),
         "ogrecook reads v1.00, v1.10, v1.20, v1.30, v1.40, v1.41, v1.8, v1.100 and v2.1");
}

// Returns where the submesh's indices start. They are checked last, since shared vertices may come later.
size_t readSubMesh(MeshReading& in) {
    ChunkReader& reader = in.reader;
    if (in.mesh.subMeshes.size() == kMostSubMeshes) {
        reader.failChunk("limit/submeshes", fmt::format("there are more than {} submeshes", kMostSubMeshes));
    }
    reader.describe("a submesh");
    SubMesh& subMesh = in.mesh.subMeshes.emplace_back();
    subMesh.lods.resize(in.mesh.lods.size());
    subMesh.material = reader.readLine();
    if (in.version == MeshVersion::V2_1) {
        readNextSubMesh(in, subMesh);
        return reader.offset();
    }
    const bool shared = reader.readBool();
    PlacedIndices placed = readIndices(in);
    if (in.hasShadowCopies) readIndices(in);
    subMesh.indices = std::move(placed.indices);
    if (!shared) {
        reader.expect(MeshChunk::Geometry, "the submesh's vertices");
        subMesh.vertices = readGeometry(in);
        if (in.hasShadowCopies && reader.enter(MeshChunk::Geometry)) readGeometry(in);
    }
    while (true) {
        reader.describe("a submesh");
        if (reader.enter(MeshChunk::SubMeshWeight)) {
            readWeights(in, MeshChunk::SubMeshWeight, subMesh.vertices);
        } else if (reader.enter(MeshChunk::TextureAlias)) {
            subMesh.textureAliases.push_back({reader.readLine(), reader.readLine()});
        } else if (reader.enter(MeshChunk::Operation)) {
            subMesh.operation = readOperation(reader);
        } else {
            return placed.offset;
        }
    }
}

uint16_t readSubMeshIndex(MeshReading& in, std::string_view user) {
    const auto index = in.reader.read<uint16_t>();
    if (index >= in.mesh.subMeshes.size()) {
        in.reader.failChunk("mesh/index-out-of-range", outOfRange(user, "submesh", index, in.mesh.subMeshes.size()));
    }
    return index;
}

void readNames(MeshReading& in) {
    in.reader.requireWholeChunk("the names of submeshes");
    while (in.reader.enter(MeshChunk::Name)) {
        in.mesh.names.push_back({readSubMeshIndex(in, "a name"), in.reader.readLine()});
    }
}

void readExtremes(MeshReading& in) {
    constexpr size_t kBeforePoints = kChunkHeaderSize + sizeof(uint16_t);
    in.reader.describe("the extreme points");
    const size_t count = (std::max<size_t>(in.reader.chunkLength(), kBeforePoints) - kBeforePoints) / sizeof(Vec3);
    SubMesh& subMesh = in.mesh.subMeshes[readSubMeshIndex(in, "a list of extreme points")];
    subMesh.extremes = in.reader.readArray<Vec3>(count);
}

void readSharedGeometry(MeshReading& in) {
    if (in.mesh.sharedVertices) in.reader.failChunk("mesh/repeated-chunk", "the shared vertices are given twice");
    in.mesh.sharedVertices = readGeometry(in);
    if (in.hasShadowCopies && in.reader.enter(MeshChunk::Geometry)) readGeometry(in);
    // The oldest exporters wrote the chunk whether or not anything was shared.
    if (in.version == MeshVersion::V1_00 && in.mesh.sharedVertices->count == 0) in.mesh.sharedVertices.reset();
}

EmbeddedMaterial readEmbeddedMaterial(ChunkReader& reader) {
    reader.describe("an embedded material");
    EmbeddedMaterial material{reader.readLine(), reader.read<Vec3>(), reader.read<Vec3>(), reader.read<Vec3>(),
                              reader.read<float>()};
    while (reader.enter(MeshChunk::TextureLayer)) {
        std::string texture = reader.readLine();
        if (!trim(texture).empty()) material.textures.push_back(std::move(texture));
    }
    return material;
}

void readMeshParts(MeshReading& in, std::vector<EmbeddedMaterial>& materials) {
    ChunkReader& reader = in.reader;
    std::vector<size_t> indexOffsets;
    Diagnostics unheeded;  // the shadow copies' LOD levels are skipped on purpose
    while (!reader.atEnd()) {
        reader.describe("a chunk's header");
        const uint16_t id = reader.enterAny();
        switch (static_cast<MeshChunk>(id)) {
            case MeshChunk::Geometry: readSharedGeometry(in); break;
            case MeshChunk::SubMesh: indexOffsets.push_back(readSubMesh(in)); break;
            case MeshChunk::SharedWeight: readWeights(in, MeshChunk::SharedWeight, in.mesh.sharedVertices); break;
            case MeshChunk::Lods: in.version == MeshVersion::V2_1 ? readNextLods(in) : readLods(in); break;
            case MeshChunk::CacheHash: reader.skip(kCacheHashSize); break;
            case MeshChunk::Names: readNames(in); break;
            case MeshChunk::EdgeLists: readEdgeLists(in); break;
            case MeshChunk::Poses: readPoses(in); break;
            case MeshChunk::Animations: readVertexAnimations(in); break;
            case MeshChunk::Extremes: readExtremes(in); break;
            case MeshChunk::Material: materials.push_back(readEmbeddedMaterial(reader)); break;
            case MeshChunk::SkeletonLink:
                reader.describe("the skeleton link");
                in.mesh.skeleton = reader.readLine();
                break;
            case MeshChunk::Bounds:
                reader.describe("the bounds");
                in.mesh.bounds = reader.read<MeshBounds>();
                break;
            case MeshChunk::LodManual:
            case MeshChunk::LodGenerated:
                reader.skipUnknownChunk(id, in.hasShadowCopies ? unheeded : in.diagnostics);
                break;
            default: reader.skipUnknownChunk(id, in.diagnostics);
        }
    }
    for (size_t i = 0; i < indexOffsets.size(); ++i) checkIndices(in, in.mesh.subMeshes[i].indices, indexOffsets[i], i);
}

// A file cut between two chunks looks whole, and only the mesh chunk's length can tell. Before v1.100 that is often
// far too long, so it counts only where what every writer puts near the end is missing too.
void checkDeclaredEnd(const MeshReading& in, size_t declaredEnd) {
    const size_t size = in.reader.offset();
    if (declaredEnd < size + kChunkHeaderSize) return;
    const std::string claim = fmt::format("the mesh claims {} bytes more than the file has", declaredEnd - size);
    if (!in.mesh.bounds) in.reader.fail("file/truncated", "truncated between two chunks: " + claim);
    if (in.version == MeshVersion::V1_100) {
        in.diagnostics.warning("file/maybe-truncated", in.reader.place(),
                               claim + ": names, edge lists or animations may be lost");
    }
}

}  // namespace

bool isMeshFile(ByteSpan bytes) { return serializerVersion(bytes).starts_with(kMeshVersionPrefix); }

MeshFile readMesh(const Blob& contents, std::string_view file, Diagnostics& diagnostics) {
    MeshFile result{.version = meshVersionOf(contents.bytes(), file)};
    ChunkReader reader(contents.bytes(), file);
    result.order = reader.order();
    MeshReading in{contents, reader, diagnostics, result.mesh, result.version};

    while (reader.enter(MeshChunk::Material)) result.materials.push_back(readEmbeddedMaterial(reader));
    reader.expect(MeshChunk::Mesh, "the mesh");
    const size_t declaredEnd = reader.chunkStart() + reader.chunkLength();
    if (result.version == MeshVersion::V2_1) {
        readNextHeader(in);
    } else if (result.version > MeshVersion::V1_00) {
        reader.skip(1);  // whether it has a skeleton, which the link says too
    }
    readMeshParts(in, result.materials);
    checkDeclaredEnd(in, declaredEnd);
    if (result.version == MeshVersion::V2_1) finishNextMesh(in);
    return result;
}

}  // namespace ogrecook
