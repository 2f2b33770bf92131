#include "runtime/stage/space.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace ogrecook::runtime {

glm::mat4 matrixOf(const pack::Transform& transform) {
    glm::mat4 matrix = glm::mat4_cast(transform.rotation);
    for (int axis = 0; axis < 3; ++axis) matrix[axis] *= transform.scale[axis];
    matrix[3] = glm::vec4(transform.position, 1);
    return matrix;
}

pack::Box transformed(const pack::Box& box, const glm::mat4& matrix) {
    if (box.empty()) return box;
    const glm::vec3 centre(matrix * glm::vec4(box.centre(), 1));
    glm::vec3 reach(0);
    for (int axis = 0; axis < 3; ++axis) reach += glm::abs(glm::vec3(matrix[axis])) * box.halfSize()[axis];
    return {centre - reach, centre + reach};
}

glm::quat lookRotation(const glm::vec3& direction, const glm::vec3& up) {
    constexpr float kLeastSine = 1e-6F;
    const glm::vec3 back = -unitOrZero(direction);
    if (back == glm::vec3(0)) return {1, 0, 0, 0};
    glm::vec3 right = glm::cross(up, back);
    if (glm::length(right) < kLeastSine) {
        // Straight up or down, +X is to the right, as on a map.
        right = std::abs(back.x) < 0.5F ? glm::vec3(1, 0, 0) : glm::vec3(0, 1, 0);
        right -= back * glm::dot(right, back);
    }
    right = glm::normalize(right);
    return glm::quat_cast(glm::mat3(right, glm::cross(back, right), back));
}

Frustum::Frustum(const glm::mat4& worldToClip) {
    const glm::mat4 rows = glm::transpose(worldToClip);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1], rows[2], rows[3] - rows[2]};
}

bool Frustum::touches(const pack::Box& box) const {
    if (box.empty()) return false;
    // Keeps a flat box that lies exactly on a plane, whichever way the sum is rounded.
    constexpr float kRounding = 1e-6F;
    const glm::vec3 centre = box.centre();
    const glm::vec3 half = box.halfSize();
    return std::ranges::none_of(planes_, [&](const glm::vec4& plane) {
        const glm::vec3 normal(plane);
        const float reach = glm::dot(glm::abs(normal), half) + kRounding * std::abs(plane.w);
        return glm::dot(normal, centre) + plane.w + reach < 0;
    });
}

}  // namespace ogrecook::runtime
