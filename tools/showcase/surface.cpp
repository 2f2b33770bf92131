#include "tools/showcase/surface.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtx/spline.hpp>

namespace ogrecook::showcase {
namespace {

template <typename Point>
Point alongCurve(const std::vector<Point>& points, float fraction) {
    const int last = static_cast<int>(points.size()) - 1;
    const float place = fraction * static_cast<float>(last);
    const int segment = std::clamp(static_cast<int>(place), 0, last - 1);
    const auto point = [&](int offset) { return points[std::clamp(segment + offset, 0, last)]; };
    return glm::catmullRom(point(-1), point(0), point(1), point(2), place - static_cast<float>(segment));
}

// The sine and cosine of the angle from the front. Both ends of U give the very same values, so that seams weld.
Vec2 roundFromBack(float u) {
    const float angle = (glm::fract(u) - 0.5F) * 2 * kPi;
    return {std::sin(angle), std::cos(angle)};
}

Vec3 normalOf(const Sheet& sheet, Vec2 at) {
    constexpr float kReach = 0.004F;
    at.y = std::clamp(at.y, 2 * kReach, 1 - 2 * kReach);  // a pole has no width to measure
    const auto slope = [&](Vec2 offset) { return sheet(at + offset) - sheet(at - offset); };
    return glm::normalize(glm::cross(slope({0, kReach}), slope({kReach, 0})));
}

}  // namespace

Surface tessellate(const Sheet& sheet, Grid grid) {
    Surface surface;
    for (uint32_t row = 0; row <= grid.rows; ++row) {
        for (uint32_t column = 0; column <= grid.columns; ++column) {
            const Vec2 at = Vec2(column, row) / Vec2(grid.columns, grid.rows);
            surface.positions.push_back(glm::round(sheet(at) * 1024.0F) / 1024.0F + 0.0F);
            surface.normals.push_back(normalOf(sheet, at));
            surface.texCoords.push_back(at);
        }
    }
    const auto addTriangle = [&](uint32_t a, uint32_t b, uint32_t c) {
        const std::vector<Vec3>& at = surface.positions;
        if (at[a] != at[b] && at[b] != at[c] && at[c] != at[a]) surface.triangles.push_back({a, b, c});
    };
    for (uint32_t row = 0; row < grid.rows; ++row) {
        for (uint32_t column = 0; column < grid.columns; ++column) {
            const uint32_t above = row * (grid.columns + 1) + column;
            const uint32_t below = above + grid.columns + 1;
            addTriangle(above, below, above + 1);
            addTriangle(above + 1, below, below + 1);
        }
    }
    return surface;
}

Sheet ellipsoid(Vec3 centre, Vec3 radii) {
    return [=](Vec2 at) {
        const Vec2 round = roundFromBack(at.x) * std::sin(at.y * kPi);
        return centre + radii * Vec3(round.x, std::cos(at.y * kPi), round.y);
    };
}

Sheet lathe(std::vector<Vec2> profile) {
    return [profile = std::move(profile)](Vec2 at) {
        const Vec2 point = alongCurve(profile, at.y);
        const Vec2 round = roundFromBack(at.x) * point.x;
        return Vec3(round.x, point.y, round.y);
    };
}

Sheet tube(std::vector<Vec4> path, Vec3 front) {
    return [path = std::move(path), front](Vec2 at) {
        constexpr float kReach = 0.02F;
        const Vec4 point = alongCurve(path, at.y);
        const Vec3 heading = alongCurve(path, at.y + kReach) - alongCurve(path, at.y - kReach);
        const Vec3 side = glm::normalize(glm::cross(front, heading));
        const Vec2 round = roundFromBack(at.x) * point.w;
        return Vec3(point) + side * round.x + glm::normalize(glm::cross(heading, side)) * round.y;
    };
}

Sheet ring(Vec3 centre, float radius, float thickness) {
    return [=](Vec2 at) {
        const Vec2 section = roundFromBack(at.y) * thickness;
        const Vec2 round = roundFromBack(at.x) * (radius + section.y);
        return centre + Vec3(round.x, -section.x, round.y);
    };
}

Sheet mirrored(Sheet sheet) {
    return [sheet = std::move(sheet)](Vec2 at) { return sheet({1 - at.x, at.y}) * Vec3(-1, 1, 1); };
}

}  // namespace ogrecook::showcase
