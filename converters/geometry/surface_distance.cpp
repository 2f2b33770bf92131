#include "converters/geometry/surface_distance.h"

#include <algorithm>
#include <array>
#include <bit>
#include <glm/glm.hpp>
#include <limits>

#include "converters/geometry/placed_triangles.h"

namespace ogrecook {
namespace {

constexpr size_t kCornersPerRun = 3 * kLaneCount;
constexpr float kEndlessDistance = std::numeric_limits<float>::infinity();

struct Box {
    Vec3 minimum{kEndlessDistance};
    Vec3 maximum{-kEndlessDistance};

    void add(const Box& other) { *this = {glm::min(minimum, other.minimum), glm::max(maximum, other.maximum)}; }
};

// From the origin.
inline Lanes squaredDistanceToSegments(const Vec3Lanes& start, const Vec3Lanes& along) {
    const Lanes squaredLength = dot(along, along);
    const Lanes share = lesser(greater(-dot(start, along) / squaredLength, Lanes{}), Lanes{} + 1);
    const Vec3Lanes nearest = start + along * (squaredLength > 0 ? share : Lanes{});
    return dot(nearest, nearest);
}

// From the origin.
inline Lanes squaredDistanceToTriangles(const Vec3Lanes& a, const Vec3Lanes& b, const Vec3Lanes& c) {
    const Vec3Lanes normal = cross(b - a, c - a);
    const auto isInside = [&](const Vec3Lanes& from, const Vec3Lanes& to) {
        return dot(cross(from, to - from), normal) > 0;
    };
    const Lanes height = dot(a, normal);
    const Lanes toEdges = lesser(lesser(squaredDistanceToSegments(a, b - a), squaredDistanceToSegments(b, c - b)),
                                 squaredDistanceToSegments(c, a - c));
    return (isInside(a, b) & isInside(b, c) & isInside(c, a)) ? height * height / dot(normal, normal) : toEdges;
}

// Orders them so that every aligned run whose length is a power of two is compact.
void sortIntoHalves(std::span<PlacedTriangle> triangles) {
    if (3 * triangles.size() <= kCornersPerRun) return;
    const int axis = widestSpread(triangles).axis;
    const size_t half = std::bit_floor(triangles.size() - 1);
    std::nth_element(
        triangles.begin(), triangles.begin() + half, triangles.end(),
        [axis](const PlacedTriangle& a, const PlacedTriangle& b) { return a.place[axis] < b.place[axis]; });
    sortIntoHalves(triangles.first(half));
    sortIntoHalves(triangles.subspan(half));
}

}  // namespace

SurfaceDistance::SurfaceDistance(std::span<const Vec3> positions, std::span<const uint32_t> corners)
    : positions_(positions) {
    if (corners.empty()) return;
    std::vector<PlacedTriangle> placed = placeTriangles(positions, corners);
    sortIntoHalves(placed);
    corners_ = cornersOfPlaced(placed, corners);
    while (corners_.size() % kCornersPerRun != 0) corners_.push_back(corners_[corners_.size() - 3]);
    std::vector<Box> boxes(corners_.size() / kCornersPerRun);
    for (size_t i = 0; i < corners_.size(); ++i)
        boxes[i / kCornersPerRun].add({positions[corners_[i]], positions[corners_[i]]});
    do {
        std::vector<Box> above((boxes.size() + kLaneCount - 1) / kLaneCount);
        boxes.resize(kLaneCount * above.size());  // an empty box is endlessly far
        std::vector<FourBoxes>& layer = layers_.emplace_back();
        for (size_t node = 0; node < above.size(); ++node) {
            const std::span four = std::span(boxes).subspan(kLaneCount * node, kLaneCount);
            layer.push_back({Vec3Lanes::of(four[0].minimum, four[1].minimum, four[2].minimum, four[3].minimum),
                             Vec3Lanes::of(four[0].maximum, four[1].maximum, four[2].maximum, four[3].maximum)});
            for (const Box& box : four) above[node].add(box);
        }
        boxes = std::move(above);
    } while (boxes.size() > 1);
}

std::vector<float> SurfaceDistance::from(std::span<const Vec3> points, float share) const {
    std::vector<float> distances(points.size(), kEndlessDistance);
    Search search;
    for (size_t index = 0; index < points.size() && !layers_.empty(); ++index) {
        search.point = Vec3Lanes::all(points[index]);
        search.best = kEndlessDistance;
        // Neighbours come together, so the last point's triangles often show that this one is near enough.
        searchTriangles(search.bestRun, search);
        if (search.best > search.nearEnough) searchBoxes(layers_.size() - 1, 0, search);
        distances[index] = std::sqrt(search.best);
        search.nearEnough = std::max(search.nearEnough, search.best * share * share);
    }
    return distances;
}

float SurfaceDistance::fromFarthest(std::span<const Vec3> points) const {
    return points.empty() ? 0 : std::ranges::max(from(points, 1));
}

void SurfaceDistance::searchTriangles(size_t run, Search& search) const {
    const uint32_t* corners = &corners_[run * kCornersPerRun];
    const auto at = [&](size_t i) {
        return Vec3Lanes::of(positions_[corners[i]], positions_[corners[i + 3]], positions_[corners[i + 6]],
                             positions_[corners[i + 9]]) -
               search.point;
    };
    const Lanes distances = squaredDistanceToTriangles(at(0), at(1), at(2));
    float least = search.best;
    for (size_t lane = 0; lane < kLaneCount; ++lane) least = std::min(least, distances[lane]);
    if (least < search.best) search.bestRun = run;
    search.best = least;
}

void SurfaceDistance::searchBoxes(size_t depth, size_t node, Search& search) const {
    const FourBoxes& boxes = layers_[depth][node];
    const Vec3Lanes outside = greater(greater(boxes.minimum - search.point, search.point - boxes.maximum), Vec3Lanes());
    // Distances sort as their bits do. With its lane in the last two of them, the least tells where it is.
    const auto distances = std::bit_cast<std::array<uint32_t, kLaneCount>>(dot(outside, outside));
    std::array<uint32_t, kLaneCount> keys{};
    for (uint32_t lane = 0; lane < kLaneCount; ++lane) keys[lane] = distances[lane] / kLaneCount * kLaneCount + lane;
    const auto order = [](uint32_t& a, uint32_t& b) { std::tie(a, b) = std::pair(std::min(a, b), std::max(a, b)); };
    order(keys[0], keys[1]);
    order(keys[2], keys[3]);
    order(keys[0], keys[2]);
    order(keys[1], keys[3]);
    order(keys[1], keys[2]);
    for (const uint32_t key : keys) {
        const size_t lane = key % kLaneCount;
        if (!(std::bit_cast<float>(static_cast<uint32_t>(key - lane)) < search.best) ||
            search.best <= search.nearEnough)
            return;
        if (depth == 0) {
            searchTriangles(node * kLaneCount + lane, search);
        } else {
            searchBoxes(depth - 1, node * kLaneCount + lane, search);
        }
    }
}

}  // namespace ogrecook
