#pragma once

#include <cmath>
#include <glm/ext/vector_double3.hpp>
#include <glm/geometric.hpp>

#include "formats/base/math.h"

namespace ogrecook {

// A unit vector, or zero for one that has no direction.
inline Vec3 unitOrZero(const Vec3& vector) {
    const float squared = glm::dot(vector, vector);
    if (std::isnormal(squared)) [[likely]]
        return vector * (1 / std::sqrt(squared));
    // The square of a very short or very long vector is beyond a float.
    const double length = glm::length(glm::dvec3(vector));
    return std::isnormal(length) ? Vec3(glm::dvec3(vector) / length) : Vec3(0);
}

}  // namespace ogrecook
