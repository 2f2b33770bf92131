#pragma once

#include <cmath>
#include <glm/geometric.hpp>
#include <glm/mat4x4.hpp>

#include "formats/base/unit_vector.h"
#include "formats/pack/transform.h"

namespace ogrecook::runtime {

glm::mat4 matrixOf(const pack::Transform& transform);

// The box around a transformed box.
pack::Box transformed(const pack::Box& box, const glm::mat4& matrix);

// The rotation that turns -Z toward `direction` and keeps +Y as near to `up` as it can.
glm::quat lookRotation(const glm::vec3& direction, const glm::vec3& up);

// What a camera can see.
class Frustum {
public:
    Frustum() = default;
    explicit Frustum(const glm::mat4& worldToClip);

    // False only if the box is surely out of sight.
    [[nodiscard]] bool touches(const pack::Box& box) const;

private:
    std::array<glm::vec4, 6> planes_{};  // facing inward
};

}  // namespace ogrecook::runtime
