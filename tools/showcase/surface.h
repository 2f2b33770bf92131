#pragma once

// Curved sheets to model with. Y is up and +Z is the front. U goes round from the back, and V from the top down.

#include <array>
#include <functional>
#include <vector>

#include "formats/base/math.h"

namespace ogrecook::showcase {

struct Surface {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> texCoords;
    std::vector<std::array<uint32_t, 3>> triangles;
};

struct Grid {
    uint32_t columns = 16;
    uint32_t rows = 10;
};

// A point in space for each point of the unit square.
using Sheet = std::function<Vec3(Vec2)>;

Surface tessellate(const Sheet& sheet, Grid grid);

Sheet ellipsoid(Vec3 centre, Vec3 radii);
// Turns a curve through (radius, height) points about the Y axis.
Sheet lathe(std::vector<Vec2> profile);
// Follows a curve through (x, y, z, radius) points, which never runs along `front`.
Sheet tube(std::vector<Vec4> path, Vec3 front = {0, 0, 1});
Sheet ring(Vec3 centre, float radius, float thickness);
// The other half of a pair: across X = 0, and still facing outward.
Sheet mirrored(Sheet sheet);

}  // namespace ogrecook::showcase
