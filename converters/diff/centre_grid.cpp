#include "converters/diff/centre_grid.h"

#include <bit>
#include <utility>

#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

constexpr size_t kMembersPerTask = 16384;

uint32_t hashOfCell(glm::i64vec3 cell) {
    constexpr uint64_t kMixer = 0x9E3779B97F4A7C15;
    uint64_t hash = 0;
    for (const int64_t number : {cell.x, cell.y, cell.z})
        hash = (std::rotl(hash, 29) ^ static_cast<uint64_t>(number)) * kMixer;
    return hash >> 32;
}

float largestCoordinate(const Primitives& primitives, std::span<const uint32_t> members) {
    std::vector<float> largest(members.size() / kMembersPerTask + 1);
    parallelRanges(members.size(), kMembersPerTask, [&](size_t begin, size_t end) {
        float magnitude = 0;
        for (const uint32_t member : members.subspan(begin, end - begin)) {
            for (const uint32_t vertex :
                 std::span(primitives.indices).subspan(member * primitives.corners, primitives.corners)) {
                for (const float value : primitives.attributes->front().of(vertex)) {
                    if (std::isfinite(value)) magnitude = std::max(magnitude, std::abs(value));
                }
            }
        }
        largest[begin / kMembersPerTask] = magnitude;
    });
    return std::ranges::max(largest);
}

}  // namespace

glm::dvec3 centreOf(const Primitives& primitives, size_t first, size_t corners) {
    glm::dvec3 sum(0);
    for (const uint32_t vertex : std::span(primitives.indices).subspan(first, corners)) {
        const std::span<const float> position = primitives.attributes->front().of(vertex);
        if (!position.empty()) sum += glm::dvec3(position[0], position[1], position[2]);
    }
    return corners > 0 && std::isfinite(sum.x + sum.y + sum.z) ? sum / static_cast<double>(corners) : glm::dvec3(0);
}

inline glm::i64vec3 CentreGrid::cellOf(glm::dvec3 point) const {
    // Counted from far below, so that a cast rounds down; and half a cell along, so that the many coordinates of
    // exactly zero lie well inside one.
    constexpr double kFarthestCell = 1e12;
    return glm::clamp(point * cellsPerUnit_, -kFarthestCell, kFarthestCell) + (kFarthestCell + 0.5);
}

CentreGrid::CentreGrid(const Primitives& primitives, std::span<const uint32_t> members, const DiffTolerance& tolerance)
    : heads_(std::bit_ceil(members.size() + 1), kEnd), entries_(members.size()) {
    constexpr double kReachesPerCell = 8;
    constexpr double kLeastReach = 1e-7;
    const float magnitude = largestCoordinate(primitives, members);
    reach_ = std::max<double>(tolerance.at(magnitude), kLeastReach * std::max(magnitude, 1.0F));
    cellsPerUnit_ = 1 / (kReachesPerCell * reach_);
    parallelRanges(members.size(), kMembersPerTask, [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) {
            const glm::dvec3 centre = centreOf(primitives, members[i] * primitives.corners, primitives.corners);
            entries_[i] = {members[i], hashOfCell(cellOf(centre)), kEnd};
        }
    });
    for (size_t i = members.size(); i-- > 0;) entries_[i].next = std::exchange(heads_[listOf(entries_[i].cell)], i);
}

void CentreGrid::neighbourhoodsOf(const Primitives& others, std::span<const uint32_t> sought,
                                  Neighbourhood* found) const {
    for (size_t i = 0; i < sought.size(); ++i) {
        const glm::dvec3 centre = centreOf(others, sought[i] * others.corners, others.corners);
        const glm::i64vec3 low = cellOf(centre - reach_);
        const glm::i64vec3 high = glm::min(cellOf(centre + reach_), low + int64_t{1});
        Neighbourhood& around = found[i];
        around.count = 0;
        for (glm::i64vec3 cell = low; cell.z <= high.z; ++cell.z) {
            for (cell.y = low.y; cell.y <= high.y; ++cell.y) {
                for (cell.x = low.x; cell.x <= high.x; ++cell.x) {
                    around.cells[around.count] = hashOfCell(cell);
                    __builtin_prefetch(&heads_[listOf(around.cells[around.count++])]);
                }
            }
        }
    }
    for (const Neighbourhood& around : std::span(found, sought.size())) {
        for (const uint32_t cell : std::span(around.cells).first(around.count)) {
            if (const uint32_t head = heads_[listOf(cell)]; head != kEnd) __builtin_prefetch(&entries_[head]);
        }
    }
}

}  // namespace ogrecook
