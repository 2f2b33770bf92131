#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

namespace ogrecook {

// How far apart two numbers may be and still count as equal.
struct DiffTolerance {
    // What six digits of XML leave uncertain: this much, or this share of a number above 1.
    static constexpr float kRounding = 1e-5F;

    std::optional<float> absolute;

    float at(float magnitude) const { return absolute.value_or(kRounding * std::max(magnitude, 1.0F)); }
};

// How two values compare. The shorter is padded with zeros, and NaN equals NaN.
struct Gap {
    Gap(std::span<const float> a, std::span<const float> b, const DiffTolerance& tolerance, float sign = 1) {
        for (size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
            const float first = i < a.size() ? a[i] : 0;
            const float second = i < b.size() ? sign * b[i] : 0;
            if (first == second || (std::isnan(first) && std::isnan(second))) continue;
            const bool finite = std::isfinite(first) && std::isfinite(second);
            const float distance = finite ? std::abs(first - second) : std::numeric_limits<float>::infinity();
            size = std::max(size, distance);
            counts = counts || !finite || distance > tolerance.at(std::max(std::abs(first), std::abs(second)));
        }
    }

    float size = 0;
    bool counts = false;  // it is beyond the tolerance
};

}  // namespace ogrecook
