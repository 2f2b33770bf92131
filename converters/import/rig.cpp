#include "converters/import/rig.h"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "formats/base/diagnostic.h"

namespace ogrecook {
namespace {

constexpr double kLeastScale = 1e-9;

}  // namespace

Matrix toMatrix(const Placement& placement) {
    Matrix matrix = glm::mat4_cast(placement.rotation);
    for (int axis = 0; axis < 3; ++axis) {
        matrix[axis] *= std::abs(placement.scale[axis]) < kLeastScale ? kLeastScale : placement.scale[axis];
    }
    matrix[3] = {placement.position, 1};
    return matrix;
}

Placement toPlacement(const Matrix& matrix) {
    Placement placement{glm::dvec3(matrix[3])};
    glm::dmat3 axes(matrix);
    placement.scale = {glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (!isInvertible(matrix)) return placement;
    if (glm::determinant(axes) < 0) placement.scale.x = -placement.scale.x;
    axes[0] /= placement.scale.x;
    axes[2] = glm::normalize(glm::cross(axes[0], axes[1]));
    axes[1] = glm::cross(axes[2], axes[0]);
    placement.rotation = glm::normalize(glm::quat_cast(axes));
    return placement;
}

Placement withVolume(Placement placement) {
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(placement.scale[axis]) < kLeastScale) placement.scale[axis] = 1;
    }
    return placement;
}

bool isInvertible(const Matrix& matrix) {
    // The volume that the axes span, against the most that axes of their lengths could.
    constexpr double kFlattest = 1e-9;
    const glm::dmat3 axes(matrix);
    const double box = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);
    return std::abs(glm::determinant(axes)) > kFlattest * box;
}

bool nearlyEqual(const Matrix& a, const Matrix& b) {
    constexpr double kRounding = 2e-5;
    for (int column = 0; column < 4; ++column) {
        const double size = std::max(glm::length(glm::dvec3(a[column])), glm::length(a[0]));
        if (!(glm::distance(a[column], b[column]) <= kRounding * size)) return false;
    }
    return true;
}

Matrix zUpToYUp() { return {{1, 0, 0, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}}; }

std::vector<size_t> parentsFirst(const Rig& rig) {
    enum class State { Waiting, OnPath, Placed };
    std::vector<State> states(rig.nodes.size(), State::Waiting);
    std::vector<size_t> order;
    std::vector<size_t> path;
    for (size_t start = 0; start < rig.nodes.size(); ++start) {
        for (std::optional<size_t> node = start; node && states[*node] != State::Placed;
             node = rig.nodes[*node].parent) {
            if (states[*node] == State::OnPath) {
                fail("import/cycle", {rig.file}, fmt::format("'{}' is its own ancestor", rig.nodes[*node].name));
            }
            states[*node] = State::OnPath;
            path.push_back(*node);
        }
        for (; !path.empty(); path.pop_back()) {
            states[path.back()] = State::Placed;
            order.push_back(path.back());
        }
    }
    return order;
}

std::vector<Matrix> bindPose(const Rig& rig) {
    std::vector<Matrix> world(rig.nodes.size());
    for (const size_t index : parentsFirst(rig)) {
        const RigNode& node = rig.nodes[index];
        world[index] = node.parent ? world[*node.parent] * node.local : node.local;
        if (node.bind && !nearlyEqual(*node.bind, world[index])) world[index] = *node.bind;
    }
    return world;
}

}  // namespace ogrecook
