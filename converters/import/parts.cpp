#include "converters/import/parts.h"

#include <algorithm>
#include <glm/glm.hpp>

#include "converters/geometry/surface.h"
#include "converters/geometry/weights.h"
#include "converters/import/names.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

bool hasDirection(const Vec3& vector) { return std::isnormal(glm::dot(vector, vector)); }

bool isUnit(const Vec3& vector) { return std::abs(glm::dot(vector, vector) - 1) <= 1e-4F; }

size_t zeroNonNumbers(std::vector<Vec2>& texCoords) {
    size_t count = 0;
    for (Vec2& texCoord : texCoords) {
        if (std::isfinite(texCoord.x) && std::isfinite(texCoord.y)) continue;
        texCoord = {std::isfinite(texCoord.x) ? texCoord.x : 0, std::isfinite(texCoord.y) ? texCoord.y : 0};
        ++count;
    }
    return count;
}

}  // namespace

void checkImportSize(size_t triangles, size_t parts, const std::string& file) {
    if (triangles <= kMaxImportedTriangles && parts <= UINT16_MAX) return;
    fail("import/too-large", {file},
         fmt::format("the model has {} triangles in {} submeshes; the limits are {} and {}", triangles, parts,
                     kMaxImportedTriangles, UINT16_MAX));
}

bool isFinite(const Vec3& vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

void mendNormals(VertexStreams& streams, std::span<const uint32_t> triangles) {
    if (std::ranges::all_of(streams.normals, isUnit)) return;
    std::vector<Vec3> sums(streams.normals.size(), Vec3(0));
    for (size_t first = 0; first + 2 < triangles.size(); first += 3) {
        const std::span<const uint32_t> corners = triangles.subspan(first, 3);
        for (const uint32_t vertex : corners) {
            if (!hasDirection(streams.normals[vertex])) sums[vertex] += faceNormal(streams.positions, corners.data());
        }
    }
    for (size_t vertex = 0; vertex < streams.normals.size(); ++vertex) {
        Vec3& normal = streams.normals[vertex];
        if (!hasDirection(normal)) normal = hasDirection(sums[vertex]) ? sums[vertex] : Vec3(0, 1, 0);
        if (!isUnit(normal)) normal = glm::normalize(normal);
    }
}

void bindLooseVertices(VertexStreams& streams, uint16_t bone) {
    std::vector<bool> bound(streams.positions.size());
    for (const BoneWeight& weight : streams.weights) bound[weight.vertex] = true;
    for (uint32_t vertex = 0; vertex < bound.size(); ++vertex) {
        if (!bound[vertex]) streams.weights.push_back({vertex, bone, 1});
    }
}

void fillPart(Part& part, VertexStreams streams, std::vector<uint32_t> indices) {
    for (std::vector<Vec2>& set : streams.texCoords) part.zeroedTexCoords += zeroNonNumbers(set);
    std::vector<uint32_t> weightCounts(streams.weights.empty() ? 0 : streams.positions.size());
    for (const BoneWeight& weight : streams.weights) {
        if (weightCounts[weight.vertex]++ == kMostWeightsPerVertex) ++part.trimmedVertices;
    }
    VertexData& vertices = part.subMesh.vertices.emplace(toVertexData(std::move(streams)));
    if (!vertices.weights.empty()) limitWeights(vertices);
    part.subMesh.indices.values = std::move(indices);
}

std::optional<Mesh> assembleMesh(std::vector<Part> parts, const std::string& file, Diagnostics& diagnostics) {
    if (parts.empty()) return std::nullopt;
    Mesh mesh;
    UniqueNames names;
    for (Part& part : parts) {
        const std::string name = readableName(part.name);
        if (part.zeroedTexCoords > 0) {
            diagnostics.warning(
                "import/not-a-number", {file},
                fmt::format("'{}' has {} that are not numbers; zero is used", name,
                            counted(part.zeroedTexCoords, "pair", "pairs") + " of texture coordinates"));
        }
        if (part.trimmedVertices > 0) {
            diagnostics.warning(
                "import/weights", {file},
                fmt::format("'{}' has {} with more than {} weights; the strongest are kept", name,
                            counted(part.trimmedVertices, "vertex", "vertices"), kMostWeightsPerVertex));
        }
        if (!name.empty()) mesh.names.push_back({static_cast<uint16_t>(mesh.subMeshes.size()), names.claim(name)});
        mesh.subMeshes.push_back(std::move(part.subMesh));
    }
    return mesh;
}

}  // namespace ogrecook
