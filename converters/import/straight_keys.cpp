#include "converters/import/straight_keys.h"

#include <algorithm>
#include <cmath>

namespace ogrecook {
namespace {

// One component between two keys, as a polynomial of the share of the way.
struct Cubic {
    std::array<double, 4> terms;

    Cubic(double from, double leaving, double to, double arriving)
        : terms{from, leaving, 3 * (to - from) - 2 * leaving - arriving, 2 * (from - to) + leaving + arriving} {}

    double at(double share) const { return terms[0] + share * (terms[1] + share * (terms[2] + share * terms[3])); }
    double greatestBend() const { return std::max(std::abs(2 * terms[2]), std::abs(2 * terms[2] + 6 * terms[3])); }
};

}  // namespace

AssimpCurve straightenSteps(const AssimpCurve& steps) {
    // Short enough for no frame to fall inside, and long enough for a float to tell its ends apart.
    constexpr double kJumpShare = 1e-5;
    AssimpCurve straight;
    const auto valuesOf = [&](size_t key) {
        return std::span(steps.values).subspan(key * steps.width(), steps.width());
    };
    const auto add = [&](double time, std::span<const float> values) {
        straight.seconds.push_back(time);
        straight.values.insert(straight.values.end(), values.begin(), values.end());
    };
    for (size_t key = 0; key < steps.seconds.size(); ++key) {
        const double time = steps.seconds[key];
        const double jumpStart = time - kJumpShare * std::max(1.0, time);
        const bool jumps = key > 0 && !std::ranges::equal(valuesOf(key - 1), valuesOf(key));
        if (jumps && jumpStart > steps.seconds[key - 1]) add(jumpStart, valuesOf(key - 1));
        add(time, valuesOf(key));
    }
    return straight;
}

AssimpCurve straightenSpline(const AssimpCurve& spline) {
    constexpr double kTolerance = 1e-4;
    constexpr double kMostPieces = 256;
    enum Part : size_t { Incoming, Own, Outgoing, PartCount };
    const size_t width = spline.width() / PartCount;
    const auto part = [&](size_t key, Part which, size_t i) {
        return spline.values[(key * PartCount + which) * width + i];
    };
    double greatest = std::numeric_limits<float>::min();
    for (size_t key = 0; key < spline.seconds.size(); ++key) {
        for (size_t i = 0; i < width; ++i) greatest = std::max<double>(greatest, std::abs(part(key, Own, i)));
    }

    AssimpCurve straight;
    std::vector<Cubic> cubics;
    for (size_t key = 0; key < spline.seconds.size(); ++key) {
        const size_t next = std::min(key + 1, spline.seconds.size() - 1);
        const double duration = spline.seconds[next] - spline.seconds[key];
        double bend = 0;
        cubics.clear();
        for (size_t i = 0; i < width; ++i) {
            cubics.emplace_back(part(key, Own, i), part(key, Outgoing, i) * duration, part(next, Own, i),
                                part(next, Incoming, i) * duration);
            bend = std::max(bend, cubics.back().greatestBend());
        }
        // A chord strays by an eighth of the bend times its length squared.
        const auto pieces = static_cast<int>(std::min(kMostPieces, 1 + std::sqrt(bend / (8 * kTolerance * greatest))));
        for (int piece = 0; piece < pieces; ++piece) {
            const double share = static_cast<double>(piece) / pieces;
            straight.seconds.push_back(spline.seconds[key] + duration * share);
            for (const Cubic& cubic : cubics) straight.values.push_back(static_cast<float>(cubic.at(share)));
        }
    }
    return straight;
}

}  // namespace ogrecook
