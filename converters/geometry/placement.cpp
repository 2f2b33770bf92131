#include "converters/geometry/placement.h"

#include <glm/glm.hpp>
#include <limits>

#include "converters/geometry/surface.h"
#include "formats/base/diagnostic.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

// Exact at right angles.
Mat3 rotationAbout(int axis, float degrees) {
    const double radians = glm::radians(std::fmod(static_cast<double>(degrees), 360.0));
    const auto tidy = [&](double value) { return std::fmod(degrees, 90.0F) == 0 ? std::round(value) + 0.0 : value; };
    const int from = (axis + 1) % 3;
    const int to = (axis + 2) % 3;
    Mat3 rotation(1);
    rotation[from][from] = rotation[to][to] = tidy(std::cos(radians));
    rotation[from][to] = tidy(std::sin(radians));
    rotation[to][from] = tidy(-std::sin(radians));
    return rotation;
}

Vec3 centringOffset(const ModelPlacement& placement, const Mesh& mesh, const Mat3& linear) {
    Vec3 minimum(std::numeric_limits<float>::infinity());
    Vec3 maximum = -minimum;
    const MeshPoints points(mesh);
    for (const Vec3& position : points.positions) {
        if (!std::isfinite(position.x + position.y + position.z)) continue;
        minimum = glm::min(minimum, linear * position);
        maximum = glm::max(maximum, linear * position);
    }
    if (minimum.x > maximum.x) return Vec3(0);
    Vec3 offset = placement.recentre ? -(minimum + maximum) / 2.0F : Vec3(0);
    if (placement.ground) offset.y = -minimum.y;
    return offset;
}

}  // namespace

ModelTransform transformFor(const ModelPlacement& placement, const Mesh* mesh) {
    const Mat3 axes = placement.axes.value_or(Mat3(1));
    // The scale is given along the output's axes, and a ModelTransform scales along the input's.
    ModelTransform transform{.scale = glm::abs(placement.scale * axes), .turn = axes};
    for (int column = 0; column < 3; ++column) transform.turn[column] *= glm::sign(placement.scale);
    for (int axis = 0; axis < 3; ++axis) transform.turn = rotationAbout(axis, placement.degrees[axis]) * transform.turn;
    transform.translation = placement.translation;
    if (placement.needsMesh()) transform.translation += centringOffset(placement, *mesh, transform.linear());
    return transform;
}

Mat3 parseAxes(std::string_view text) {
    const std::vector<std::string_view> words = split(text, ',');
    Mat3 axes(0);
    for (size_t output = 0; output < 3 && words.size() == 3; ++output) {
        const std::string word = toLower(trim(words[output]));
        const bool negative = word.starts_with('-');
        const std::string name = word.substr(negative || word.starts_with('+') ? 1 : 0);
        if (name == "x" || name == "y" || name == "z") axes[name[0] - 'x'][output] = negative ? -1 : 1;
    }
    if (glm::determinant(axes) == 0)
        failUsage(fmt::format("'{}' does not name each of x, y and z once, as x,z,-y does", text));
    return axes;
}

}  // namespace ogrecook
