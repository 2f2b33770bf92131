#include "formats/pack/transform.h"

#include <cmath>
#include <glm/gtc/quaternion.hpp>

namespace ogrecook::pack {

Transform compose(const Transform& parent, const Transform& child) {
    return {parent.position + parent.rotation * (parent.scale * child.position), parent.rotation * child.rotation,
            parent.scale * child.scale};
}

glm::quat turnedToward(const glm::quat& rotation, const glm::vec3& localDirection, const glm::vec3& direction) {
    constexpr float kNearlyOpposite = 0.00005F;
    if (!std::isnormal(glm::length(direction)) || !std::isnormal(glm::length(localDirection))) return rotation;
    const glm::vec3 from = rotation * glm::normalize(localDirection);
    const glm::vec3 halfway = from + glm::normalize(direction);
    if (glm::dot(halfway, halfway) < kNearlyOpposite) return rotation * glm::quat(0, 0, 1, 0);
    return glm::normalize(glm::quat(glm::dot(from, halfway), glm::cross(from, halfway))) * rotation;
}

}  // namespace ogrecook::pack
