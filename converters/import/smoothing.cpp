#include "converters/import/smoothing.h"

#include <glm/glm.hpp>
#include <utility>

#include "converters/geometry/groups.h"
#include "converters/geometry/surface.h"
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

// Makes fans of the corners at each vertex. Every fan becomes one of the result's vertices.
std::vector<Fan> gatherFans(std::span<const Vec3> positions, std::span<const uint32_t> masks,
                            SmoothedVertices& result) {
    std::vector<Fan> fans;
    fans.reserve(positions.size());
    result.sources.reserve(positions.size());
    std::vector<uint32_t> firstAtVertex(positions.size(), kNoFan);
    for (size_t face = 0; face < result.corners.size() / 3; ++face) {
        uint32_t* corners = &result.corners[face * 3];
        const Vec3 normal = unitOrZero(faceNormal(positions, corners));
        const uint32_t mask = masks.empty() ? 0 : masks[face];
        const Vec3 weights =
            mask == 0 ? Vec3(1) : cornerAngles(positions[corners[0]], positions[corners[1]], positions[corners[2]]);
        for (int corner = 0; corner < 3; ++corner) {
            const uint32_t vertex = corners[corner];
            uint32_t fan = mask == 0 ? kNoFan : firstAtVertex[vertex];
            while (fan != kNoFan && !fans[fan].accepts(mask, normal)) fan = fans[fan].next;
            if (fan == kNoFan) {
                fan = fans.size();
                fans.push_back({Vec3(0), 0, mask == 0 ? kNoFan : std::exchange(firstAtVertex[vertex], fan)});
                result.sources.push_back(vertex);
            }
            fans[fan].sum += normal * weights[corner];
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
        // Adding zero turns negative zeros positive, so that equal normals weld.
        const Vec3 own = unitOrZero(fans[fan].sum) + 0.0F;
        result.normals[fan] = takers[fan] != fan ? result.normals[takers[fan]] : own == Vec3(0) ? Vec3(0, 1, 0) : own;
    }
    return result;
}

}  // namespace ogrecook
