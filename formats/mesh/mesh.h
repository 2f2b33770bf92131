#pragma once

// An OGRE mesh as its file holds it, buffers and declarations included, so that a round trip loses nothing.
// Whatever the file's version, it is in today's terms: little-endian, V running down, LOD distances not squared.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/base/math.h"
#include "formats/mesh/records.h"
#include "formats/mesh/vertex_data.h"
#include "formats/serializer/base_key.h"

namespace ogrecook {

// Besides those named, 7 to 38 are patches of 1 to 32 control points, and 64 is added for adjacency.
enum class Operation : uint16_t {
    PointList = 1,
    LineList = 2,
    LineStrip = 3,
    TriangleList = 4,
    TriangleStrip = 5,
    TriangleFan = 6,
};

struct Indices {
    std::vector<uint32_t> values;
    bool wide = false;  // stored in 32 bits; writers do so anyway where a value needs it

    bool operator==(const Indices&) const = default;

    bool needsWide() const;
};

struct TextureAlias {
    std::string alias;
    std::string texture;

    bool operator==(const TextureAlias&) const = default;
};

struct SubMesh {
    std::string material;
    Operation operation = Operation::TriangleList;
    std::optional<VertexData> vertices;  // absent where it uses the mesh's shared vertices
    Indices indices;                     // empty where the vertices are drawn in order
    std::vector<Indices> lods;           // one for each of Mesh::lods; empty for a manual level
    std::vector<TextureAlias> textureAliases;
    std::vector<Vec3> extremes;

    bool operator==(const SubMesh&) const = default;
};

struct SubMeshName {
    uint16_t subMesh = 0;
    std::string name;

    bool operator==(const SubMeshName&) const = default;
};

enum class LodStrategy { DistanceSphere, DistanceBox, PixelCount, ScreenRatioPixelCount };

struct LodLevel {
    float value = 0;         // the distance, pixel count or share of the screen from which it is used
    std::string manualMesh;  // empty for a generated level

    bool operator==(const LodLevel&) const = default;
};

struct MeshBounds {
    Vec3 minimum{0};
    Vec3 maximum{0};
    float radius = 0;  // about the origin

    bool operator==(const MeshBounds&) const = default;
};

// Connectivity for stencil shadows. A vertex set is the shared vertices, if any, then each submesh's own in turn.
struct EdgeTriangle {
    uint32_t indexSet = 0;
    uint32_t vertexSet = 0;
    std::array<uint32_t, 3> vertices{};
    std::array<uint32_t, 3> weldedVertices{};
    Vec4 plane{0};

    bool operator==(const EdgeTriangle&) const = default;
};

struct Edge {
    std::array<uint32_t, 2> triangles{};
    std::array<uint32_t, 2> vertices{};
    std::array<uint32_t, 2> weldedVertices{};
    bool open = false;  // it borders the first triangle only

    bool operator==(const Edge&) const = default;
};

struct EdgeGroup {
    uint32_t vertexSet = 0;
    uint32_t firstTriangle = 0;
    uint32_t triangleCount = 0;
    Records<Edge> edges;

    bool operator==(const EdgeGroup&) const = default;
};

struct EdgeList {
    uint16_t level = 0;   // 0 is full detail
    bool manual = false;  // the level's own mesh has the data
    bool closed = false;
    Records<EdgeTriangle> triangles;
    std::vector<EdgeGroup> groups;

    bool operator==(const EdgeList&) const = default;
};

// Poses and tracks name their vertices by target: 0 for the shared ones, else one more than the submesh's index.
struct PoseOffset {
    uint32_t vertex = 0;
    Vec3 position{0};
    Vec3 normal{0};

    bool operator==(const PoseOffset&) const = default;
};

struct Pose {
    std::string name;
    uint16_t target = 0;
    bool hasNormals = false;
    std::vector<PoseOffset> offsets;

    bool operator==(const Pose&) const = default;
};

struct MorphKey {
    float time = 0;
    std::vector<Vec3> positions;  // one for each vertex of the target
    std::vector<Vec3> normals;    // as many, or none

    bool operator==(const MorphKey&) const = default;
};

struct PoseInfluence {
    uint16_t pose = 0;
    float influence = 0;

    bool operator==(const PoseInfluence&) const = default;
};

struct PoseKey {
    float time = 0;
    std::vector<PoseInfluence> influences;

    bool operator==(const PoseKey&) const = default;
};

struct VertexTrack {
    enum class Kind : uint16_t { Morph = 1, Pose = 2 };

    Kind kind = Kind::Morph;
    uint16_t target = 0;
    std::vector<MorphKey> morphKeys;
    std::vector<PoseKey> poseKeys;

    bool operator==(const VertexTrack&) const = default;
};

struct VertexAnimation {
    std::string name;
    float length = 0;
    std::optional<BaseKey> base;
    std::vector<VertexTrack> tracks;

    bool operator==(const VertexAnimation&) const = default;
};

struct Mesh {
    std::optional<VertexData> sharedVertices;
    std::vector<SubMesh> subMeshes;
    std::vector<SubMeshName> names;
    std::string skeleton;
    LodStrategy lodStrategy = LodStrategy::DistanceSphere;
    std::vector<LodLevel> lods;        // the levels below full detail
    std::optional<MeshBounds> bounds;  // writers measure them where absent
    std::vector<EdgeList> edgeLists;
    std::vector<Pose> poses;
    std::vector<VertexAnimation> animations;

    bool operator==(const Mesh&) const = default;

    // The vertices that a submesh draws. The mesh must be valid.
    const VertexData& verticesOf(const SubMesh& subMesh) const {
        return subMesh.vertices ? *subMesh.vertices : *sharedVertices;
    }
    // The vertices of a pose's or track's target, or null where there are none.
    const VertexData* targetVertices(uint16_t target) const;
    // The shared vertices, then each submesh's own.
    std::vector<const VertexData*> vertexSets() const;
    std::vector<VertexData*> vertexSets();
    // For each submesh, its first name, or none.
    std::vector<std::string_view> subMeshNames() const;
};

// The box and radius of all finite positions.
MeshBounds measureBounds(const Mesh& mesh);

// How many triangles an operation makes of so many indices.
size_t triangleCount(Operation operation, size_t indexCount);

}  // namespace ogrecook
