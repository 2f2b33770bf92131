// The meshes of ogre-next, v2.1. They keep the outer chunks of the 1.x line; a submesh is another matter:
//
//     SubMesh        material; from R2, the bone of each blend index; level count
//       Level        indices; once a level, then all again if the mesh has copies for shadow casting
//         Geometry     vertex count, buffer count
//           Declaration  for each buffer, an element count, and each element's type and semantic
//           Buffer       binding, stride, data
//         SameGeometry an earlier level whose vertices it uses
//         Operation
//
// Files marked LEGACYV1 are v1.100 but for those copies and the vertex formats.

#include <algorithm>
#include <cmath>

#include "formats/mesh/mesh_reading.h"
#include "formats/mesh/next_vertices.h"

namespace ogrecook {
namespace {

enum class NextChunk : uint16_t {
    Level = 0x4300,
    Operation = 0x4310,
    Geometry = 0x4330,
    Declaration = 0x4331,
    Buffer = 0x4332,
    SameGeometry = 0x4340,
};

// Weights five to eight, which are read as a second set of the first four's semantic.
constexpr uint8_t kMoreBlendWeights = 10;
constexpr uint8_t kMoreBlendIndices = 11;

struct NextLevel {
    PlacedIndices placed;
    Operation operation = Operation::TriangleList;
    std::optional<VertexData> vertices;
    size_t vertexLevel = 0;  // the level that holds its vertices
};

void readNextDeclaration(ChunkReader& reader, uint16_t binding, VertexData& vertices) {
    uint16_t offset = 0;
    for (auto count = reader.read<uint8_t>(); count > 0; --count) {
        const auto typeNumber = reader.read<uint8_t>();
        const auto number = reader.read<uint8_t>();
        const std::optional<ElementType> type = nextElementType(typeNumber);
        VertexElement element{binding, type.value_or(ElementType{}), static_cast<Semantic>(number), offset};
        if (number == kMoreBlendWeights) element.semantic = Semantic::BlendWeights;
        if (number == kMoreBlendIndices) element.semantic = Semantic::BlendIndices;
        if (!type || !isKnown(element.semantic) || vertices.elements.size() == kMostVertexElements) {
            reader.failChunk("mesh/bad-declaration",
                             fmt::format("vertex element {}, of type {} and semantic {}, cannot be read",
                                         vertices.elements.size(), typeNumber, number));
        }
        element.index = std::ranges::count(vertices.elements, element.semantic, &VertexElement::semantic);
        vertices.elements.push_back(element);
        offset += formatOf(*type).size;
    }
}

VertexData readNextGeometry(MeshReading& in) {
    ChunkReader& reader = in.reader;
    const size_t start = reader.chunkStart();
    reader.describe("the vertices");
    VertexData vertices{.count = reader.read<uint32_t>()};
    const auto bufferCount = reader.read<uint8_t>();
    reader.expect(NextChunk::Declaration, "a vertex declaration");
    for (uint16_t binding = 0; binding < bufferCount; ++binding) readNextDeclaration(reader, binding, vertices);
    for (size_t buffer = 0; buffer < bufferCount; ++buffer) {
        reader.expect(NextChunk::Buffer, "a vertex buffer");
        const auto binding = reader.read<uint8_t>();
        readBufferData(in, vertices, binding, reader.read<uint8_t>());
    }
    settleVertices(in, start, vertices);
    return vertices;
}

NextLevel readNextLevel(MeshReading& in, const std::vector<NextLevel>& earlier) {
    ChunkReader& reader = in.reader;
    reader.expect(NextChunk::Level, "a submesh's level of detail");
    const auto count = reader.read<uint32_t>();
    NextLevel level{.placed = readIndexValues(reader, count, count > 0 && reader.readBool())};
    if (reader.enter(NextChunk::SameGeometry)) {
        const auto source = reader.read<uint8_t>();
        if (source >= earlier.size()) {
            reader.failChunk("mesh/index-out-of-range", outOfRange("a level", "earlier level", source, earlier.size()));
        }
        level.vertexLevel = earlier[source].vertexLevel;
    } else {
        reader.expect(NextChunk::Geometry, "the submesh's vertices");
        level.vertices = readNextGeometry(in);
        level.vertexLevel = earlier.size();
    }
    if (reader.enter(NextChunk::Operation)) level.operation = readOperation(reader);
    return level;
}

std::vector<NextLevel> readNextLevels(MeshReading& in, size_t count) {
    std::vector<NextLevel> levels;
    while (levels.size() < count) levels.push_back(readNextLevel(in, levels));
    return levels;
}

// A 1.x submesh has one set of vertices for all its levels. Returns where the added ones start.
uint32_t appendLevelVertices(MeshReading& in, VertexData& vertices, const VertexData& added) {
    if (added.elements != vertices.elements) {
        in.reader.fail("mesh/bad-declaration", "a level of detail has other vertex elements than its submesh");
    }
    for (VertexBuffer& buffer : vertices.buffers) {
        Bytes bytes(buffer.data.bytes().begin(), buffer.data.bytes().end());
        const ByteSpan more = added.findBuffer(buffer.binding)->data.bytes();
        bytes.insert(bytes.end(), more.begin(), more.end());
        buffer.data = Blob::from(std::move(bytes));
    }
    vertices.count += added.count;
    return vertices.count - added.count;
}

void joinNextLevels(MeshReading& in, std::vector<NextLevel>& levels, SubMesh& subMesh) {
    subMesh.operation = levels.front().operation;
    subMesh.vertices = levels.front().vertices;
    std::vector<uint32_t> firstVertices(levels.size());
    for (size_t index = 0; index < levels.size(); ++index) {
        NextLevel& level = levels[index];
        if (level.operation != subMesh.operation) {
            in.reader.fail("mesh/unknown-operation", "a level of detail has another operation than its submesh");
        }
        if (index > 0 && level.vertices)
            firstVertices[index] = appendLevelVertices(in, *subMesh.vertices, *level.vertices);
        const uint32_t count = levels[level.vertexLevel].vertices->count;
        std::vector<uint32_t>& values = level.placed.indices.values;
        if (values.empty() && levels.size() > 1) {
            for (uint32_t vertex = 0; vertex < count; ++vertex) values.push_back(vertex);
        }
        for (uint32_t& vertex : values) {
            if (vertex >= count) {
                fail("mesh/index-out-of-range", in.reader.placeAt(level.placed.offset),
                     outOfRange(fmt::format("submesh {}", in.mesh.subMeshes.size() - 1), "vertex", vertex, count));
            }
            vertex += firstVertices[level.vertexLevel];
        }
        (index == 0 ? subMesh.indices : subMesh.lods.emplace_back()) = std::move(level.placed.indices);
    }
}

// Without a table, as before R2, blend indices are the bones themselves.
void extractBlendWeights(MeshReading& in, VertexData& vertices, const std::vector<uint16_t>& bones) {
    for (uint16_t set = 0; const VertexElement* element = vertices.findElement(Semantic::BlendWeights, set); ++set) {
        const VertexElement* indexElement = vertices.findElement(Semantic::BlendIndices, set);
        if (indexElement == nullptr) return;
        const ElementView weights = vertices.view(*element);
        const ElementView indices = vertices.view(*indexElement);
        const size_t boneCount = bones.empty() ? UINT16_MAX : bones.size();
        for (uint32_t vertex = 0; vertex < vertices.count; ++vertex) {
            for (int i = 0; i < formatOf(element->type).components; ++i) {
                const float index = indices[vertex][i];
                if (weights[vertex][i] == 0) continue;
                if (!(index >= 0 && index < boneCount)) {
                    in.reader.fail("mesh/index-out-of-range",
                                   fmt::format("vertex {} has blend index {}, of {}", vertex, index, boneCount));
                }
                const auto slot = static_cast<uint16_t>(index);
                vertices.weights.push_back({vertex, bones.empty() ? slot : bones[slot], weights[vertex][i]});
            }
        }
    }
}

// Older files hold levels of detail, but not when to use them.
void completeNextLods(MeshReading& in) {
    Mesh& mesh = in.mesh;
    size_t count = 0;
    for (const SubMesh& subMesh : mesh.subMeshes) count = std::max(count, subMesh.lods.size());
    if (mesh.lods.size() < count) {
        constexpr float kRadiiPerLevel = 10;
        const float step = kRadiiPerLevel * measureBounds(mesh).radius;
        in.diagnostics.note("mesh/lod-distances-made-up", {in.reader.place().file},
                            fmt::format("it gives no distances for its LOD levels, so they are set {:g} apart", step),
                            "--lod makes new levels");
        mesh.lodStrategy = LodStrategy::DistanceSphere;
        mesh.lods.clear();
        while (mesh.lods.size() < count) mesh.lods.push_back({step * static_cast<float>(mesh.lods.size() + 1)});
    }
    mesh.lods.resize(count);
    for (SubMesh& subMesh : mesh.subMeshes) {
        if (subMesh.lods.size() == count) continue;
        in.reader.fail("mesh/bad-lod", "the submeshes have different numbers of LOD levels");
    }
}

}  // namespace

void readNextHeader(MeshReading& in) {
    ChunkReader& reader = in.reader;
    const std::string_view line = serializerVersion(in.contents.bytes());
    const std::string_view revision = line.substr(line.find("v2.1"));
    if (revision == "v2.1 R0 LEGACYV1]") {
        in.next = NextRevision::LegacyV1;
        in.version = MeshVersion::V1_100;
    } else if (revision == "v2.1]" || revision == "v2.1 R1]" || revision == "v2.1 R2]") {
        in.next = revision == "v2.1]" ? NextRevision::R0 : revision == "v2.1 R1]" ? NextRevision::R1 : NextRevision::R2;
        if (in.next == NextRevision::R0) reader.skip(1);  // whether it has a skeleton
        reader.readLine();                                // the LOD strategy, which comes again with the levels
    } else {
        fail("mesh/unknown-version", reader.placeAt(2), fmt::format("the mesh's version, {}, is unknown", line),
             "of v2.1, ogrecook reads revisions up to R2");
    }
    const int passes = in.next == NextRevision::R0 ? 1 : reader.read<uint8_t>();
    if (passes != 1 && passes != 2)
        reader.fail("mesh/bad-header", fmt::format("{} sets of buffers, not 1 or 2", passes));
    in.hasShadowCopies = passes == 2;
}

void readNextSubMesh(MeshReading& in, SubMesh& subMesh) {
    ChunkReader& reader = in.reader;
    std::vector<uint16_t> bones;
    if (in.next == NextRevision::R2) bones = reader.readArray<uint16_t>(reader.read<uint8_t>());
    const auto levelCount = reader.read<uint8_t>();
    if (levelCount == 0) reader.failChunk("mesh/no-vertices", "a submesh has no level of detail");
    std::vector<NextLevel> levels = readNextLevels(in, levelCount);
    if (in.hasShadowCopies) readNextLevels(in, levelCount);
    subMesh.lods.clear();
    joinNextLevels(in, levels, subMesh);
    extractBlendWeights(in, *subMesh.vertices, bones);
}

void readNextLods(MeshReading& in) {
    ChunkReader& reader = in.reader;
    reader.describe("the levels of detail");
    const LodStrategy strategy = lodStrategyNamed(
        reader.readLine(), [&] { return reader.placeAt(reader.chunkStart()); }, in.diagnostics);
    const std::vector<float> values = reader.readArray<float>(reader.read<uint16_t>());
    in.mesh.lodStrategy = strategy;
    in.mesh.lods.clear();
    // They are stored as the engine compares them: distances squared, and pixel counts negated.
    const bool squared = strategy == LodStrategy::DistanceSphere || strategy == LodStrategy::DistanceBox;
    for (size_t level = 1; level < values.size(); ++level) {
        in.mesh.lods.push_back({squared ? std::sqrt(std::abs(values[level])) : std::abs(values[level])});
    }
}

void finishNextMesh(MeshReading& in) {
    for (VertexData* vertices : in.mesh.vertexSets()) unpackNextVertices(*vertices);
    if (in.next == NextRevision::LegacyV1) return;
    completeNextLods(in);
    if (!in.mesh.bounds) return;
    const Vec3 centre = in.mesh.bounds->minimum;
    const Vec3 halfSize = in.mesh.bounds->maximum;
    in.mesh.bounds = {centre - halfSize, centre + halfSize, in.mesh.bounds->radius};
}

}  // namespace ogrecook
