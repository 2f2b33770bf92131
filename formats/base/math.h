#pragma once

// The vector types alone. Source files include <glm/glm.hpp> for the functions.

#include <glm/ext/matrix_float3x3.hpp>
#include <glm/ext/matrix_float4x4.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

namespace ogrecook {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;
using Quat = glm::quat;  // constructed as (w, x, y, z), stored as x, y, z, w

constexpr float kPi = 3.14159265358979323846F;

}  // namespace ogrecook
