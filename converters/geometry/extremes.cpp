#include "converters/geometry/extremes.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <limits>

#include "converters/geometry/groups.h"
#include "converters/geometry/surface.h"

namespace ogrecook {
namespace {

// The first is the farthest from the middle, and each next the farthest from those before.
std::vector<Vec3> farthestApart(const std::vector<Vec3>& positions, uint32_t count) {
    std::vector<Vec3> picked;
    if (positions.empty()) return picked;
    glm::dvec3 sum(0);
    for (const Vec3& position : positions) sum += position;
    const Vec3 middle = sum / static_cast<double>(positions.size());
    Vec3 next = std::ranges::max(positions, {}, [&](Vec3 position) { return glm::distance(position, middle); });

    std::vector<float> distances(positions.size(), std::numeric_limits<float>::infinity());
    while (picked.size() < count) {
        picked.push_back(next);
        for (size_t i = 0; i < positions.size(); ++i) {
            distances[i] = std::min(distances[i], glm::distance(positions[i], next));
        }
        const auto farthest = std::ranges::max_element(distances);
        if (*farthest == 0) break;
        next = positions[farthest - distances.begin()];
    }
    return picked;
}

}  // namespace

void generateExtremes(Mesh& mesh, uint32_t count) {
    const MeshPoints points(mesh);
    Renumbering used(points.positions.size());
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        SubMesh& subMesh = mesh.subMeshes[index];
        const std::vector<uint32_t>& indices = subMesh.indices.values;
        used.clear();
        for (const uint32_t vertex : indices.empty() ? countingUp(mesh.verticesOf(subMesh).count) : indices) {
            used(points.subMeshStarts[index] + vertex);
        }
        subMesh.extremes = farthestApart(gathered(points.positions, used.originals()), count);
    }
}

}  // namespace ogrecook
