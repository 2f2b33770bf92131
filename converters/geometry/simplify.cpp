#include "converters/geometry/simplify.h"

#include <algorithm>
#include <glm/geometric.hpp>

#include "converters/geometry/buffers.h"
#include "converters/geometry/reduce.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/surface_distance.h"
#include "converters/geometry/vertex_copies.h"
#include "converters/geometry/weld.h"

namespace ogrecook {
namespace {

// A change of handedness stays a seam: a triangle across it would fold the texture.
std::vector<uint32_t> firstAlikeButForShading(VertexSet set) {
    VertexData unshaded = *set.vertices;
    std::vector<float> handedness;
    for (const Vec4& tangent : readStream<Vec4>(unshaded, Semantic::Tangent)) handedness.push_back(tangent.w);
    dropElements(unshaded, [](const VertexElement& element) {
        return element.semantic == Semantic::Normal || element.semantic == Semantic::Tangent ||
               element.semantic == Semantic::Binormal;
    });
    if (!handedness.empty()) {
        appendElement(unshaded, {Semantic::Tangent, 0, ElementType::Float1, Blob::from(std::move(handedness))});
    }
    // Adding zero turns negative zero into zero.
    std::vector<Vec3> positions = readPositions(unshaded);
    for (Vec3& position : positions) position += Vec3(0);
    const ElementStream stream{Semantic::Position, 0, ElementType::Float3, Blob::from(std::move(positions))};
    putElements(unshaded, {&stream, 1});
    set.vertices = &unshaded;
    return firstEqualVertices(set);
}

}  // namespace

Simplifier::Simplifier(Mesh& mesh) : points_(mesh) {
    std::vector<uint32_t> firsts;
    for (const VertexSet& set : vertexSetsOf(mesh)) {
        std::vector<uint32_t> more = firstAlikeButForShading(set);
        for (uint32_t& first : more) first += firsts.size();
        append(firsts, std::move(more));
    }
    if (firsts != countingUp(firsts.size())) {
        alike_ = Groups(firsts.size(), firsts.size(), [&](size_t point) { return firsts[point]; });
        for (const VertexData* vertices : mesh.vertexSets()) {
            std::vector<Vec3> more = readStream<Vec3>(*vertices, Semantic::Normal);
            more.resize(vertices->count, Vec3(0));
            append(normals_, std::move(more));
        }
    }

    Renumbering numbers(firsts.size());
    for (uint32_t index = 0; index < mesh.subMeshes.size(); ++index) {
        if (mesh.subMeshes[index].operation != Operation::TriangleList) continue;
        numbers.clear();
        Triangles triangles = mesh.subMeshes[index].indices.values;
        for (uint32_t& corner : triangles) {
            corner = wedges_.size() + numbers(firsts[points_.subMeshStarts[index] + corner]);
        }
        append(fullDetail_, std::move(triangles));
        for (const uint32_t point : numbers.originals()) {
            wedges_.push_back({index, point});
            // The simplifier tells places apart by their bits, and negative zero is no other place.
            positions_.push_back(points_.positions[point] + Vec3(0));
        }
    }
}

Simplifier::Triangles Simplifier::reduce(const Triangles& from, size_t triangleCount, float mostError,
                                         std::span<const uint32_t> pinned) const {
    return reduceTriangles(positions_, from, triangleCount, mostError, pinned);
}

Simplifier::Deviation Simplifier::deviationOf(const Triangles& triangles, size_t mostVertices) const {
    std::vector<bool> kept(wedges_.size());
    for (const uint32_t wedge : triangles) kept[wedge] = true;
    std::vector<uint32_t> removed;
    const size_t step = std::ranges::count(kept, false) / mostVertices + 1;
    for (size_t wedge = 0, met = 0; wedge < kept.size(); ++wedge) {
        if (!kept[wedge] && met++ % step == 0) removed.push_back(wedge);
    }
    const std::vector<Vec3> places = gathered(positions_, removed);
    const SurfaceDistance distance(positions_, triangles);
    if (places.empty() || fullDetail_.size() > 3 * kMostTrianglesUntiled) return {distance.fromFarthest(places)};

    constexpr float kOutlierShare = 0.5F;
    constexpr size_t kRemovedPerOutlier = 16;
    const std::vector<float> distances = distance.from(places, kOutlierShare);
    Deviation deviation{std::ranges::max(distances)};
    for (size_t i = 0; i < removed.size(); ++i) {
        if (distances[i] > kOutlierShare * deviation.greatest) deviation.outliers.push_back(removed[i]);
    }
    if (deviation.outliers.size() > removed.size() / kRemovedPerOutlier + 1) deviation.outliers.clear();
    return deviation;
}

uint32_t Simplifier::bestPoint(const uint32_t* triangle, uint32_t wedge) const {
    const uint32_t first = wedges_[wedge].point;
    if (normals_.empty() || alike_[first].size() == 1) return first;
    const Vec3 face = faceNormal(positions_, triangle);
    const std::span choices = alike_[first].first(std::min(alike_[first].size(), VertexCopies::kMostTries));
    return std::ranges::max(choices, {}, [&](uint32_t point) { return glm::dot(normals_[point], face); });
}

std::vector<std::vector<uint32_t>> Simplifier::toIndices(const Triangles& triangles) const {
    std::vector<std::vector<uint32_t>> indices(points_.subMeshStarts.size());
    for (size_t corner = 0; corner < triangles.size(); corner += 3) {
        const uint32_t* triangle = &triangles[corner];
        const uint32_t subMesh = wedges_[triangle[0]].subMesh;
        for (size_t i = 0; i < 3; ++i) {
            indices[subMesh].push_back(bestPoint(triangle, triangle[i]) - points_.subMeshStarts[subMesh]);
        }
    }
    return indices;
}

}  // namespace ogrecook
