#include "runtime/living/billboards.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "formats/base/parallel.h"
#include "formats/pack/colour.h"

namespace ogrecook::runtime {
namespace {

using pack::Facing;

constexpr std::size_t kQuadsPerTask = 4096;
constexpr std::array<glm::vec2, 4> kQuadCorners{glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1), glm::vec2(1, 1)};
constexpr std::array<std::uint32_t, 6> kQuadIndices{0, 2, 1, 1, 2, 3};

struct QuadAxes {
    glm::vec3 right;
    glm::vec3 up;
};

struct CameraAxes {
    glm::vec3 eye;
    glm::vec3 forward;
    QuadAxes picture;
};

QuadAxes axesOf(const pack::BillboardStyle& style, const pack::Billboard& billboard, const CameraAxes& camera) {
    if (style.facing == Facing::Camera && !style.facesEye) return camera.picture;
    const glm::vec3 gaze = style.facesEye ? unitOrZero(billboard.position - camera.eye) : camera.forward;
    if (style.facing == Facing::Camera) {
        const glm::vec3 right = unitOrZero(glm::cross(gaze, camera.picture.up));
        return {right, glm::cross(right, gaze)};
    }
    const bool isOwn = style.facing == Facing::AlongOwn || style.facing == Facing::AcrossOwn;
    const glm::vec3 axis = isOwn ? unitOrZero(billboard.direction) : style.commonDirection;
    if (style.facing == Facing::AlongOwn || style.facing == Facing::AlongCommon) {
        return {unitOrZero(glm::cross(gaze, axis)), axis};
    }
    const glm::vec3 right = glm::cross(style.commonUp, axis);
    return {isOwn ? unitOrZero(right) : right, glm::cross(axis, isOwn ? unitOrZero(right) : right)};
}

// The billboards' positions in the list, the farthest first.
std::vector<std::uint32_t> farToNear(const pack::BillboardStyle& style, std::span<const pack::Billboard> billboards,
                                     const CameraAxes& camera) {
    const bool byDistance = style.facesEye || style.facing == Facing::AcrossCommon || style.facing == Facing::AcrossOwn;
    std::vector<std::pair<float, std::uint32_t>> keyed;
    keyed.reserve(billboards.size());
    for (const pack::Billboard& billboard : billboards) {
        const glm::vec3 away = billboard.position - camera.eye;
        const float depth = glm::dot(away, byDistance ? away : camera.forward);
        keyed.emplace_back(std::isnan(depth) ? 0 : -depth, static_cast<std::uint32_t>(keyed.size()));
    }
    std::ranges::sort(keyed);
    std::vector<std::uint32_t> order(keyed.size());
    std::ranges::transform(keyed, order.begin(), [](const auto& entry) { return entry.second; });
    return order;
}

void placeQuad(const pack::BillboardStyle& style, const pack::Billboard& billboard, QuadAxes axes,
               std::span<glm::vec3> positions, std::span<glm::vec2> coordinates) {
    const std::uint32_t columns = std::max(style.sheetColumns, 1U);
    const std::uint32_t rows = std::max(style.sheetRows, 1U);
    const glm::vec2 cellSize = 1.0F / glm::vec2(columns, rows);
    const glm::vec2 cellCentre =
        (glm::vec2(billboard.cell % columns, billboard.cell / columns % rows) + 0.5F) * cellSize;

    glm::vec2 textureTurn(1, 0);
    if (billboard.rotation != 0) {
        const float cosine = std::cos(billboard.rotation);
        const float sine = std::sin(billboard.rotation);
        if (style.turnsCorners) {
            axes = {axes.right * cosine - axes.up * sine, axes.right * sine + axes.up * cosine};
        } else {
            textureTurn = {cosine, sine};
        }
    }
    for (std::size_t corner = 0; corner < kQuadCorners.size(); ++corner) {
        const glm::vec2 offset = (kQuadCorners[corner] - style.origin) * billboard.size;
        positions[corner] = billboard.position + axes.right * offset.x - axes.up * offset.y;
        const glm::vec2 inCell = (kQuadCorners[corner] - 0.5F) * cellSize;
        coordinates[corner] = cellCentre + textureTurn * inCell.x + glm::vec2(-textureTurn.y, textureTurn.x) * inCell.y;
    }
}

}  // namespace

pack::Box boundsOf(const pack::BillboardStyle& style, std::span<const pack::Billboard> billboards) {
    pack::Box box;
    glm::vec2 largest(0);
    for (const pack::Billboard& billboard : billboards) {
        box.add(billboard.position);
        largest = glm::max(largest, glm::abs(billboard.size));
    }
    if (box.empty()) return box;
    const float reach = glm::length(largest * glm::max(style.origin, 1.0F - style.origin));
    return {box.low - reach, box.high + reach};
}

Geometry billboardQuads(const pack::BillboardStyle& style, std::span<const pack::Billboard> billboards,
                        const Onlooker& onlooker, FrameMemory& memory) {
    const CameraAxes camera{onlooker.eye,
                            onlooker.rotation * glm::vec3(0, 0, -1),
                            {onlooker.rotation * glm::vec3(1, 0, 0), onlooker.rotation * glm::vec3(0, 1, 0)}};
    const std::vector<std::uint32_t> order =
        style.sorted ? farToNear(style, billboards, camera) : std::vector<std::uint32_t>{};

    const auto positions = memory.allocate<glm::vec3>(billboards.size() * kQuadCorners.size());
    const auto coordinates = memory.allocate<glm::vec2>(positions.size());
    const auto colours = memory.allocate<pack::Rgba8>(positions.size());
    const auto indices = memory.allocate<std::uint32_t>(billboards.size() * kQuadIndices.size());
    parallelRanges(billboards.size(), kQuadsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t quad = begin; quad < end; ++quad) {
            const pack::Billboard& billboard = billboards[order.empty() ? quad : order[quad]];
            const auto first = static_cast<std::uint32_t>(quad * kQuadCorners.size());
            placeQuad(style, billboard, axesOf(style, billboard, camera), positions.subspan(first),
                      coordinates.subspan(first));
            std::fill_n(&colours[first], kQuadCorners.size(), pack::toRgba8(billboard.colour));
            std::ranges::transform(kQuadIndices, &indices[quad * kQuadIndices.size()],
                                   [&](std::uint32_t corner) { return first + corner; });
        }
    });
    return {.vertices = {.positions = positions, .colours = colours, .coordinates = {coordinates}}, .indices = indices};
}

}  // namespace ogrecook::runtime
