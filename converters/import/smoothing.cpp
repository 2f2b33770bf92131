#include "converters/import/smoothing.h"

#include <glm/glm.hpp>
#include <utility>

#include "converters/geometry/groups.h"
#include "converters/geometry/weld.h"

namespace ogrecook {
namespace {

constexpr uint32_t kNoFan = UINT32_MAX;

// Corners that get one normal.
struct Fan {
    Vec3 sum{0};
    uint32_t mask = 0;
    uint32_t next = kNoFan;  // in the list that holds it

    // The two sides of a sheet are not smoothed together, whatever their masks: their normals would cancel.
    bool accepts(uint32_t otherMask, const Vec3& direction) const {
        constexpr float kOpposedCosine = 0.95F;
        if ((mask & otherMask) == 0) return false;
        const float along = glm::dot(sum, direction);
        return along >= 0 ||
               along * along < kOpposedCosine * kOpposedCosine * glm::dot(sum, sum) * glm::dot(direction, direction);
    }
};

// The angle whose sine and cosine are in this ratio, to 1e-5: Abramowitz and Stegun 4.4.47, several times quicker
// than atan2.
float cornerAngle(float sine, float cosine) {
    const float x = (sine - std::abs(cosine)) / (sine + std::abs(cosine));
    const float square = x * x;
    const float series =
        0.9998660F + square * (-0.3302995F + square * (0.1801410F + square * (-0.0851330F + square * 0.0208351F)));
    return kPi / 2 - std::copysign(kPi / 4 - x * series, cosine);
}

struct FaceShape {
    Vec3 normal{0};  // zero for a face without area
    Vec3 angles{0};
};

FaceShape shapeOf(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 cross = glm::cross(b - a, c - a);
    const float doubleArea = glm::length(cross);
    if (!std::isnormal(doubleArea)) return {};
    const float first = cornerAngle(doubleArea, glm::dot(b - a, c - a));
    const float second = cornerAngle(doubleArea, glm::dot(a - b, c - b));
    return {cross * (1 / doubleArea), {first, second, std::max(kPi - first - second, 0.0F)}};
}

// Makes fans of the corners at each vertex. Every fan becomes one of the result's vertices.
std::vector<Fan> gatherFans(std::span<const Vec3> positions, std::span<const uint32_t> masks,
                            SmoothedVertices& result) {
    std::vector<Fan> fans;
    fans.reserve(positions.size());
    result.sources.reserve(positions.size());
    std::vector<uint32_t> firstAtVertex(positions.size(), kNoFan);
    for (size_t face = 0; face < result.corners.size() / 3; ++face) {
        uint32_t* corners = &result.corners[face * 3];
        const FaceShape shape = shapeOf(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
        const uint32_t mask = masks.empty() ? 0 : masks[face];
        for (int corner = 0; corner < 3; ++corner) {
            const uint32_t vertex = corners[corner];
            uint32_t fan = mask == 0 ? kNoFan : firstAtVertex[vertex];
            while (fan != kNoFan && !fans[fan].accepts(mask, shape.normal)) fan = fans[fan].next;
            if (fan == kNoFan) {
                fan = fans.size();
                fans.push_back({Vec3(0), 0, mask == 0 ? kNoFan : std::exchange(firstAtVertex[vertex], fan)});
                result.sources.push_back(vertex);
            }
            fans[fan].sum += mask == 0 ? shape.normal : shape.normal * shape.angles[corner];
            fans[fan].mask |= mask;
            corners[corner] = fan;
        }
    }
    return fans;
}

// Lets each fan take in the earlier ones at its position that it accepts. Returns, for each, the fan that took it.
std::vector<uint32_t> joinFans(std::vector<Fan>& fans, std::span<const uint32_t> sources,
                               std::span<const Vec3> positions) {
    const std::vector<uint32_t> positionOf = firstEqualPositions(positions);
    std::vector<uint32_t> firstAtPosition(positions.size(), kNoFan);
    std::vector<uint32_t> takers = countingUp(fans.size());
    for (uint32_t index = 0; index < fans.size(); ++index) {
        Fan& fan = fans[index];
        if (fan.mask == 0) continue;
        uint32_t& first = firstAtPosition[positionOf[sources[index]]];
        for (uint32_t* link = &first; *link != kNoFan;) {
            Fan& other = fans[*link];
            if (!fan.accepts(other.mask, other.sum)) {
                link = &other.next;
                continue;
            }
            fan.sum += other.sum;
            fan.mask |= other.mask;
            takers[std::exchange(*link, other.next)] = index;
        }
        fan.next = std::exchange(first, index);
    }
    return takers;
}

}  // namespace

SmoothedVertices smoothByGroups(std::span<const Vec3> positions, std::vector<uint32_t> corners,
                                std::span<const uint32_t> masks) {
    SmoothedVertices result{.corners = std::move(corners)};
    std::vector<Fan> fans = gatherFans(positions, masks, result);
    const std::vector<uint32_t> takers = joinFans(fans, result.sources, positions);
    result.normals.resize(fans.size());
    for (size_t fan = fans.size(); fan-- > 0;) {
        const float length = glm::length(fans[fan].sum);
        // Adding zero turns negative zeros positive, so that equal normals weld.
        const Vec3 own = std::isnormal(length) ? fans[fan].sum * (1 / length) + 0.0F : Vec3(0, 1, 0);
        result.normals[fan] = takers[fan] == fan ? own : result.normals[takers[fan]];
    }
    return result;
}

}  // namespace ogrecook
