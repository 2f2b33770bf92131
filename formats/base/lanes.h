#pragma once

// Four floats, or four vectors, that the processor works on at once. Each lane gives what plain code would.

#include <algorithm>
#include <cstdint>
#include <limits>

#include "formats/base/unit_vector.h"

namespace ogrecook {

inline constexpr size_t kLaneCount = 4;

using Lanes [[gnu::vector_size(kLaneCount * sizeof(float))]] = float;
// Also what comparing Lanes gives: -1 for true, and 0 for false.
using IntLanes [[gnu::vector_size(kLaneCount * sizeof(int32_t))]] = int32_t;

// Of valueOf(lane).
template <class ValueOf>
Lanes lanesOf(const ValueOf& valueOf) {
    return Lanes{valueOf(0), valueOf(1), valueOf(2), valueOf(3)};
}

inline Lanes lesser(Lanes a, Lanes b) { return b < a ? b : a; }
inline Lanes greater(Lanes a, Lanes b) { return a < b ? b : a; }
inline Lanes magnitude(Lanes a) { return greater(a, -a); }
inline Lanes squareRoot(Lanes a) {
    return lanesOf([&](size_t lane) { return std::sqrt(a[lane]); });
}
inline IntLanes truncated(Lanes a) { return __builtin_convertvector(a, IntLanes); }
inline bool allOf(IntLanes truths) { return (truths[0] & truths[1] & truths[2] & truths[3]) != 0; }

struct Vec3Lanes {
    Lanes x;
    Lanes y;
    Lanes z;

    static Vec3Lanes of(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
        return {Lanes{a.x, b.x, c.x, d.x}, Lanes{a.y, b.y, c.y, d.y}, Lanes{a.z, b.z, c.z, d.z}};
    }
    static Vec3Lanes all(Vec3 each) { return of(each, each, each, each); }
    // Of valueOf(first) and the next three. Lanes from `end` on repeat the last.
    template <class ValueOf>
    static Vec3Lanes from(size_t first, size_t end, const ValueOf& valueOf) {
        const auto at = [&](size_t lane) { return valueOf(std::min(first + lane, end - 1)); };
        return of(at(0), at(1), at(2), at(3));
    }

    Vec3 operator[](size_t lane) const { return {x[lane], y[lane], z[lane]}; }
};

inline Vec3Lanes operator+(const Vec3Lanes& a, const Vec3Lanes& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3Lanes operator-(const Vec3Lanes& a, const Vec3Lanes& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3Lanes operator*(const Vec3Lanes& a, Lanes factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
inline Vec3Lanes operator*(const Vec3Lanes& a, const Vec3Lanes& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

inline Lanes dot(const Vec3Lanes& a, const Vec3Lanes& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

inline Vec3Lanes cross(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

inline Vec3Lanes greater(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

inline Vec3Lanes unitOrZero(const Vec3Lanes& a) {
    const Lanes squared = dot(a, a);
    if (allOf((squared >= std::numeric_limits<float>::min()) & (squared <= std::numeric_limits<float>::max())))
        [[likely]]
        return a * (1 / squareRoot(squared));
    return Vec3Lanes::from(0, kLaneCount, [&](size_t lane) { return unitOrZero(a[lane]); });
}

// One coordinate of matrix * (point, 1).
inline Lanes transformedAlong(int axis, const Mat4& matrix, const Vec3Lanes& point) {
    return (matrix[0][axis] * point.x + matrix[1][axis] * point.y) + (matrix[2][axis] * point.z + matrix[3][axis]);
}

inline Vec3Lanes transformed(const Mat4& matrix, const Vec3Lanes& point) {
    return {transformedAlong(0, matrix, point), transformedAlong(1, matrix, point), transformedAlong(2, matrix, point)};
}

inline Vec3Lanes operator*(const Mat3& matrix, const Vec3Lanes& a) {
    return Vec3Lanes::all(matrix[0]) * a.x + Vec3Lanes::all(matrix[1]) * a.y + Vec3Lanes::all(matrix[2]) * a.z;
}

}  // namespace ogrecook
