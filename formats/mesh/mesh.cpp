#include "formats/mesh/mesh.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <limits>

namespace ogrecook {

bool Indices::needsWide() const {
    // 0xFFFF itself restarts a strip on some hardware.
    return wide || std::any_of(values.begin(), values.end(), [](uint32_t index) { return index >= UINT16_MAX; });
}

const VertexData* Mesh::targetVertices(uint16_t target) const {
    if (target > subMeshes.size()) return nullptr;
    const std::optional<VertexData>& vertices = target == 0 ? sharedVertices : subMeshes[target - 1].vertices;
    return vertices ? &*vertices : nullptr;
}

std::vector<VertexData*> Mesh::vertexSets() {
    std::vector<VertexData*> sets;
    if (sharedVertices) sets.push_back(&*sharedVertices);
    for (SubMesh& subMesh : subMeshes) {
        if (subMesh.vertices) sets.push_back(&*subMesh.vertices);
    }
    return sets;
}

std::vector<const VertexData*> Mesh::vertexSets() const {
    const std::vector<VertexData*> sets = const_cast<Mesh*>(this)->vertexSets();
    return {sets.begin(), sets.end()};
}

std::vector<std::string_view> Mesh::subMeshNames() const {
    std::vector<std::string_view> firsts(subMeshes.size());
    for (const SubMeshName& entry : names) {
        if (firsts[entry.subMesh].empty()) firsts[entry.subMesh] = entry.name;
    }
    return firsts;
}

MeshBounds measureBounds(const Mesh& mesh) {
    Vec3 minimum(std::numeric_limits<float>::infinity());
    Vec3 maximum = -minimum;
    float squaredRadius = 0;
    for (const VertexData* vertices : mesh.vertexSets()) {
        const VertexElement* element = vertices->findElement(Semantic::Position);
        if (element == nullptr) continue;
        const ElementView positions = vertices->view(*element);
        for (size_t vertex = 0; vertex < vertices->count; ++vertex) {
            const Vec3 position = positions[vertex];
            const float squaredLength = glm::dot(position, position);
            if (!std::isfinite(squaredLength)) continue;
            minimum = glm::min(minimum, position);
            maximum = glm::max(maximum, position);
            squaredRadius = std::max(squaredRadius, squaredLength);
        }
    }
    return minimum.x <= maximum.x ? MeshBounds{minimum, maximum, std::sqrt(squaredRadius)} : MeshBounds{};
}

size_t triangleCount(Operation operation, size_t indexCount) {
    if (operation == Operation::TriangleList) return indexCount / 3;
    const bool connected = operation == Operation::TriangleStrip || operation == Operation::TriangleFan;
    return connected && indexCount > 2 ? indexCount - 2 : 0;
}

}  // namespace ogrecook
