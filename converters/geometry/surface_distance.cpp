#include "converters/geometry/surface_distance.h"

#include <algorithm>
#include <array>
#include <bit>
#include <glm/glm.hpp>
#include <limits>

#include "converters/geometry/placed_triangles.h"

namespace ogrecook {
namespace {

constexpr size_t kCornersPerBox = 3 * 4;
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

// Orders them so that every aligned run whose length is a power of two is compact.
void sortIntoHalves(std::span<PlacedTriangle> triangles) {
    if (3 * triangles.size() <= kCornersPerBox) return;
    const int axis = widestSpread(triangles).axis;
    const size_t half = std::bit_floor(triangles.size() - 1);
    std::nth_element(
        triangles.begin(), triangles.begin() + half, triangles.end(),
        [axis](const PlacedTriangle& a, const PlacedTriangle& b) { return a.place[axis] < b.place[axis]; });
    sortIntoHalves(triangles.first(half));
    sortIntoHalves(triangles.subspan(half));
}

}  // namespace

inline float SurfaceDistance::Box::squaredDistance(Vec3 point) const {
    const Vec3 outside = glm::max(glm::max(minimum - point, point - maximum), Vec3(0));
    return glm::dot(outside, outside);
}

SurfaceDistance::SurfaceDistance(std::span<const Vec3> positions, std::span<const uint32_t> corners)
    : positions_(positions) {
    if (corners.empty()) return;
    std::vector<PlacedTriangle> placed = placeTriangles(positions, corners);
    sortIntoHalves(placed);
    corners_ = cornersOfPlaced(placed, corners);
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

std::vector<float> SurfaceDistance::from(std::span<const Vec3> points, float share) const {
    std::vector<float> distances(points.size(), kEndlessDistance);
    Search search;
    for (size_t index = 0; index < points.size() && !layers_.empty(); ++index) {
        search.point = points[index];
        search.best = kEndlessDistance;
        // Neighbours come together, so the last point's triangles often show that this one is near enough.
        searchBox(0, search.bestBox, search);
        searchBox(layers_.size() - 1, 0, search);
        distances[index] = std::sqrt(search.best);
        search.nearEnough = std::max(search.nearEnough, search.best * share * share);
    }
    return distances;
}

float SurfaceDistance::fromFarthest(std::span<const Vec3> points) const {
    return points.empty() ? 0 : std::ranges::max(from(points, 1));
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
