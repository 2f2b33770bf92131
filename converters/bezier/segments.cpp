#include <algorithm>
#include <array>
#include <glm/geometric.hpp>
#include <map>
#include <numeric>

#include "converters/bezier/bezier.h"

namespace ogrecook::bezier {
namespace {

using Curve = std::array<Vec3, 3>;

// A patch seen along its rows or along its columns, so that both directions share their code.
struct Direction {
    const Patch& patch;
    bool across;

    uint32_t spanCount() const { return (across ? patch.columns : patch.rows) / 2; }
    uint32_t lineCount() const { return across ? patch.rows : patch.columns; }
    Vec3 point(uint32_t along, uint32_t line) const {
        return patch.controls[across ? line * patch.columns + along : along * patch.columns + line].position;
    }
    Curve curve(uint32_t span, uint32_t line) const {
        return {point(2 * span, line), point(2 * span + 1, line), point(2 * span + 2, line)};
    }
};

// How far the middle of a curve lies from the line through its ends.
float sagOf(const Curve& curve) {
    const Vec3 chord = curve[2] - curve[0];
    const Vec3 bulge = 0.25F * (2.0F * curve[1] - curve[0] - curve[2]);
    const float length = glm::length(chord);
    return length > 0 ? glm::length(glm::cross(bulge, chord)) / length : glm::length(bulge);
}

uint32_t segmentsFor(const Curve& curve, float tolerance, uint32_t segments = 1) {
    // Halving a parabola quarters its sag.
    const float sag = sagOf(curve);
    while (segments < kMaxSegments && sag > tolerance * static_cast<float>(segments * segments)) segments *= 2;
    return segments;
}

std::vector<uint32_t> segmentsAlong(const Direction& direction, float tolerance) {
    std::vector<uint32_t> counts(direction.spanCount(), 1);
    for (uint32_t span = 0; span < counts.size(); ++span) {
        for (uint32_t line = 0; line < direction.lineCount(); ++line) {
            counts[span] = segmentsFor(direction.curve(span, line), tolerance, counts[span]);
        }
    }
    return counts;
}

// A saddle has straight rows and columns, and is curved all the same.
void refineSaddles(const Patch& patch, float tolerance, Segments& segments) {
    const Direction direction{patch, true};
    for (uint32_t row = 0; row < segments.down.size(); ++row) {
        for (uint32_t column = 0; column < segments.across.size(); ++column) {
            const Curve low = direction.curve(column, 2 * row);
            const Curve high = direction.curve(column, 2 * row + 2);
            const Vec3 normal = glm::cross(high[2] - low[0], high[0] - low[2]);
            const float twist = 0.25F * std::abs(glm::dot(low[0] - low[2] - high[0] + high[2], normal));
            const float allowed = tolerance * glm::length(normal);
            uint32_t& across = segments.across[column];
            uint32_t& down = segments.down[row];
            while (std::min(across, down) < kMaxSegments && twist > allowed * static_cast<float>(across * down)) {
                (across <= down ? across : down) *= 2;
            }
        }
    }
}

// Spans that are joined, directly or through others, by a border curve in common.
class JoinedSpans {
public:
    void add(const Direction& direction, std::vector<uint32_t>& counts) {
        for (uint32_t span = 0; span < counts.size(); ++span) {
            const size_t index = counts_.size();
            counts_.push_back(&counts[span]);
            parents_.push_back(index);
            join(index, direction.curve(span, 0));
            join(index, direction.curve(span, direction.lineCount() - 1));
        }
    }

    void raiseToFinest() {
        for (size_t i = 0; i < counts_.size(); ++i) *counts_[rootOf(i)] = std::max(*counts_[rootOf(i)], *counts_[i]);
        for (size_t i = 0; i < counts_.size(); ++i) *counts_[i] = *counts_[rootOf(i)];
    }

private:
    using Key = std::array<float, 9>;

    static Key keyOf(Vec3 a, Vec3 b, Vec3 c) { return {a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z}; }

    void join(size_t span, const Curve& border) {
        const auto& [a, b, c] = border;
        if (a == b && b == c) return;
        const size_t other = firstSpans_.try_emplace(std::min(keyOf(a, b, c), keyOf(c, b, a)), span).first->second;
        const size_t root = rootOf(other);
        parents_[rootOf(span)] = root;
    }

    size_t rootOf(size_t span) {
        while (parents_[span] != span) span = parents_[span] = parents_[parents_[span]];
        return span;
    }

    std::vector<uint32_t*> counts_;
    std::vector<size_t> parents_;
    std::map<Key, size_t> firstSpans_;
};

}  // namespace

uint64_t Segments::vertexCount() const {
    return std::accumulate(across.begin(), across.end(), uint64_t{1}) *
           std::accumulate(down.begin(), down.end(), uint64_t{1});
}

std::vector<Segments> chooseSegments(std::span<const Patch> patches, float tolerance) {
    std::vector<Segments> chosen(patches.size());
    JoinedSpans joined;
    for (size_t i = 0; i < patches.size(); ++i) {
        const Direction across{patches[i], true};
        const Direction down{patches[i], false};
        chosen[i] = {segmentsAlong(across, tolerance), segmentsAlong(down, tolerance)};
        refineSaddles(patches[i], tolerance, chosen[i]);
        joined.add(across, chosen[i].across);
        joined.add(down, chosen[i].down);
    }
    joined.raiseToFinest();
    return chosen;
}

}  // namespace ogrecook::bezier
