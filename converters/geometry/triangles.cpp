#include "converters/geometry/triangles.h"

#include <algorithm>

#include "converters/geometry/groups.h"

namespace ogrecook {
namespace {

void makeTriangleList(SubMesh& subMesh, uint32_t vertexCount) {
    spellOutIndices(subMesh, vertexCount);
    const auto convert = [&](std::vector<uint32_t>& indices) {
        if (subMesh.operation == Operation::TriangleList && indices.size() % 3 == 0) return;
        std::vector<uint32_t> list = triangleList(subMesh.operation, indices);
        // No indices at all would mean that every vertex is drawn.
        if (list.empty() && !indices.empty()) list.assign(3, indices[0]);
        indices = std::move(list);
    };
    convert(subMesh.indices.values);
    for (Indices& lod : subMesh.lods) convert(lod.values);
    subMesh.operation = Operation::TriangleList;
}

}  // namespace

bool drawsTriangles(Operation operation) {
    return operation == Operation::TriangleList || operation == Operation::TriangleStrip ||
           operation == Operation::TriangleFan;
}

std::vector<uint32_t> triangleList(Operation operation, std::span<const uint32_t> indices) {
    const size_t count = triangleCount(operation, indices.size());
    if (operation == Operation::TriangleList) return {indices.data(), indices.data() + 3 * count};
    std::vector<uint32_t> list;
    list.reserve(3 * count);
    for (size_t i = 0; i < count; ++i) {
        const bool fan = operation == Operation::TriangleFan;
        uint32_t a = indices[fan ? 0 : i];
        uint32_t b = indices[i + 1];
        const uint32_t c = indices[i + 2];
        if (!fan && i % 2 == 1) std::swap(a, b);
        if (a != b && b != c && c != a) list.insert(list.end(), {a, b, c});
    }
    return list;
}

std::vector<uint32_t> triangleList(const Mesh& mesh, const SubMesh& subMesh, size_t level) {
    if (level > 0) return triangleList(subMesh.operation, subMesh.lods[level - 1].values);
    if (!subMesh.indices.values.empty()) return triangleList(subMesh.operation, subMesh.indices.values);
    return triangleList(subMesh.operation, countingUp(mesh.verticesOf(subMesh).count));
}

void spellOutIndices(SubMesh& subMesh, uint32_t vertexCount) {
    if (subMesh.indices.values.empty()) subMesh.indices.values = countingUp(vertexCount);
}

void makeTriangleLists(Mesh& mesh) {
    for (SubMesh& subMesh : mesh.subMeshes) {
        if (drawsTriangles(subMesh.operation)) makeTriangleList(subMesh, mesh.verticesOf(subMesh).count);
    }
}

void reverseWinding(Mesh& mesh) {
    makeTriangleLists(mesh);
    // The last corner stays last, since flat shading takes its colour from it.
    const auto reverse = [](std::vector<uint32_t>& indices) {
        for (size_t corner = 0; corner < indices.size(); corner += 3) std::swap(indices[corner], indices[corner + 1]);
    };
    for (SubMesh& subMesh : mesh.subMeshes) {
        if (subMesh.operation != Operation::TriangleList) continue;
        reverse(subMesh.indices.values);
        for (Indices& lod : subMesh.lods) reverse(lod.values);
    }
}

}  // namespace ogrecook
