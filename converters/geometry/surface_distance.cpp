#include "converters/geometry/surface_distance.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <limits>

namespace ogrecook {
namespace {

constexpr size_t kCornersPerBox = 3 * 8;
constexpr size_t kBoxesPerBox = 4;
constexpr float kEndlessDistance = std::numeric_limits<float>::infinity();

// From the origin.
float squaredDistanceToSegment(Vec3 a, Vec3 b) {
    const Vec3 along = b - a;
    const float squaredLength = glm::dot(along, along);
    const Vec3 nearest =
        a + along * (squaredLength > 0 ? std::clamp(-glm::dot(a, along) / squaredLength, 0.F, 1.F) : 0);
    return glm::dot(nearest, nearest);
}

// From the origin.
float squaredDistanceToTriangle(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = glm::cross(b - a, c - a);
    const auto isInside = [&](Vec3 from, Vec3 to) { return glm::dot(glm::cross(from, to - from), normal) > 0; };
    if (isInside(a, b) && isInside(b, c) && isInside(c, a)) {
        const float height = glm::dot(a, normal);
        return height * height / glm::dot(normal, normal);
    }
    return std::min({squaredDistanceToSegment(a, b), squaredDistanceToSegment(b, c), squaredDistanceToSegment(c, a)});
}

}  // namespace

inline float SurfaceDistance::Box::squaredDistance(Vec3 point) const {
    const Vec3 outside = glm::max(glm::max(minimum - point, point - maximum), Vec3(0));
    return glm::dot(outside, outside);
}

SurfaceDistance::SurfaceDistance(std::span<const Vec3> positions, std::span<const uint32_t> corners)
    : positions_(positions), corners_(corners.size()) {
    if (corners.empty()) return;
    meshopt_spatialSortTriangles(corners_.data(), corners.data(), corners.size(), &positions[0].x, positions.size(),
                                 sizeof(Vec3));
    const auto addLayer = [&](size_t count, size_t perBox, auto boxOf) {
        std::vector<Box> boxes;
        boxes.reserve(count / perBox + 1);
        for (size_t first = 0; first < count; first += perBox) {
            Box all = boxOf(first);
            for (size_t item = first + 1; item < std::min(first + perBox, count); ++item) {
                const Box box = boxOf(item);
                all = {glm::min(all.minimum, box.minimum), glm::max(all.maximum, box.maximum)};
            }
            boxes.push_back(all);
        }
        layers_.push_back(std::move(boxes));
    };
    addLayer(corners_.size(), kCornersPerBox, [&](size_t i) {
        return Box{positions[corners_[i]], positions[corners_[i]]};
    });
    while (layers_.back().size() > 1) {
        addLayer(layers_.back().size(), kBoxesPerBox, [&](size_t i) { return layers_.back()[i]; });
    }
}

float SurfaceDistance::fromFarthest(std::span<const Vec3> points) const {
    if (layers_.empty()) return kEndlessDistance;
    Search search;
    for (const Vec3& point : points) {
        searchFrom(point, search);
        search.nearEnough = std::max(search.nearEnough, search.best);
    }
    return std::sqrt(search.nearEnough);
}

std::vector<uint32_t> SurfaceDistance::beyond(std::span<const Vec3> points, float distance) const {
    std::vector<uint32_t> found;
    Search search{.nearEnough = distance * distance};
    for (uint32_t index = 0; index < points.size(); ++index) {
        searchFrom(points[index], search);
        if (search.best > search.nearEnough) found.push_back(index);
    }
    return found;
}

void SurfaceDistance::searchFrom(Vec3 point, Search& search) const {
    search.point = point;
    search.best = kEndlessDistance;
    if (layers_.empty()) return;
    // Neighbours come together, so the last point's triangles often show that this one is near enough.
    searchBox(0, search.bestBox, search);
    searchBox(layers_.size() - 1, 0, search);
}

void SurfaceDistance::searchBox(size_t depth, size_t box, Search& search) const {
    if (depth == 0) {
        const size_t end = std::min((box + 1) * kCornersPerBox, corners_.size());
        for (size_t corner = box * kCornersPerBox; corner < end && search.best > search.nearEnough; corner += 3) {
            const auto at = [&](size_t i) { return positions_[corners_[corner + i]] - search.point; };
            const Box bounds{glm::min(glm::min(at(0), at(1)), at(2)), glm::max(glm::max(at(0), at(1)), at(2))};
            if (bounds.squaredDistance(Vec3(0)) >= search.best) continue;
            const float distance = squaredDistanceToTriangle(at(0), at(1), at(2));
            if (distance < search.best) search = {search.point, search.nearEnough, distance, box};
        }
        return;
    }
    const std::vector<Box>& below = layers_[depth - 1];
    std::array<float, kBoxesPerBox> distances{};
    for (size_t i = 0; i < kBoxesPerBox; ++i) {
        const size_t child = box * kBoxesPerBox + i;
        distances[i] = child < below.size() ? below[child].squaredDistance(search.point) : kEndlessDistance;
    }
    while (search.best > search.nearEnough) {
        const auto nearest = std::min_element(distances.begin(), distances.end());
        if (!(*nearest < search.best)) return;
        *nearest = kEndlessDistance;
        searchBox(depth - 1, box * kBoxesPerBox + (nearest - distances.begin()), search);
    }
}

}  // namespace ogrecook
