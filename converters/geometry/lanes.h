#pragma once

// Four floats, or four vectors, that the processor works on at once. Each lane gives what plain code would.

#include "formats/base/math.h"

namespace ogrecook {

inline constexpr size_t kLaneCount = 4;

using Lanes [[gnu::vector_size(kLaneCount * sizeof(float))]] = float;

inline Lanes lesser(Lanes a, Lanes b) { return b < a ? b : a; }
inline Lanes greater(Lanes a, Lanes b) { return a < b ? b : a; }

struct Vec3Lanes {
    Lanes x;
    Lanes y;
    Lanes z;

    static Vec3Lanes of(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
        return {Lanes{a.x, b.x, c.x, d.x}, Lanes{a.y, b.y, c.y, d.y}, Lanes{a.z, b.z, c.z, d.z}};
    }
    static Vec3Lanes all(Vec3 each) { return of(each, each, each, each); }
};

inline Vec3Lanes operator+(const Vec3Lanes& a, const Vec3Lanes& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3Lanes operator-(const Vec3Lanes& a, const Vec3Lanes& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3Lanes operator*(const Vec3Lanes& a, Lanes factor) { return {a.x * factor, a.y * factor, a.z * factor}; }

inline Lanes dot(const Vec3Lanes& a, const Vec3Lanes& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

inline Vec3Lanes cross(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

inline Vec3Lanes greater(const Vec3Lanes& a, const Vec3Lanes& b) {
    return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

}  // namespace ogrecook
