#include "converters/geometry/lod_levels.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "converters/geometry/triangles.h"
#include "converters/geometry/weld.h"
#include "formats/base/parallel.h"

namespace ogrecook {
namespace {

constexpr float kNoErrorBound = std::numeric_limits<float>::infinity();
// Where no bound is to be kept, so many vertices tell the error well enough.
constexpr size_t kVerticesMeasured = 4096;
// Up to here, every level is made from the full mesh, which is slower and a little closer to it.
constexpr size_t kMostTrianglesToStartOver = 100000;

struct LodGoal {
    size_t triangles = 0;
    float error = kNoErrorBound;
};

std::vector<float> sharesKept(const Mesh& mesh, const LodOptions& options) {
    std::vector<float> shares;
    for (const float reduction : options.reductions) shares.push_back(1 - reduction);
    if (options.verticesPerLevel > 0) {
        const std::vector<uint32_t> firsts = firstEqualPositions(MeshPoints(mesh).positions);
        size_t places = 0;
        for (size_t point = 0; point < firsts.size(); ++point) places += firsts[point] == point ? 1 : 0;
        for (size_t level = 1; level <= options.generatedLevels(); ++level) {
            shares.push_back(std::max(1 - static_cast<float>(level * options.verticesPerLevel) / (places + 1), 0.0F));
        }
    }
    if (shares.empty()) shares.push_back(options.errors.empty() ? 0.5F : 0);
    return shares;
}

std::vector<LodGoal> lodGoals(const Mesh& mesh, const LodOptions& options, size_t triangleCount) {
    const std::vector<float> shares = sharesKept(mesh, options);
    std::vector<LodGoal> goals(options.generatedLevels());
    for (size_t level = 0; level < goals.size(); ++level) {
        const double share = continued(shares, level, shares.front());
        goals[level].triangles = std::max<size_t>(std::llround(share * triangleCount), 1);
        if (!options.errors.empty()) goals[level].error = continued(options.errors, level, 2);
    }
    return goals;
}

// The simplifier only estimates its error, and too low, so what it is allowed is searched for by measuring.
MadeLod reduceWithinBound(const Simplifier& simplifier, const MadeLod& from, const LodGoal& goal) {
    constexpr int kAttempts = 6;
    MadeLod best = from;
    float safe = 0;
    float allowed = goal.error;
    float unsafe = allowed;
    for (int attempt = 0; attempt < kAttempts && safe < unsafe; ++attempt) {
        MadeLod made{simplifier.reduce(from.triangles, goal.triangles, allowed)};
        made.error = simplifier.deviationOf(made.triangles, std::numeric_limits<size_t>::max()).greatest;
        if (made.error <= goal.error) {
            best = std::move(made);
            safe = allowed;
        } else {
            unsafe = allowed;
        }
        allowed = safe > 0 ? (safe + unsafe) / 2 : unsafe / 3;
    }
    return best;
}

// Where seams put the goal out of reach, the last collapses that they allow wreck the shape and save little, so the
// goal is raised.
Simplifier::Triangles reduceSoundly(const Simplifier& simplifier, size_t& triangleCount, size_t countBefore) {
    const Simplifier::Triangles& full = simplifier.fullDetail();
    Simplifier::Triangles triangles = simplifier.reduce(full, triangleCount, kNoErrorBound);
    const size_t reached = triangles.size() / 3;
    if (reached <= triangleCount + triangleCount / 16) return triangles;
    triangleCount = reached + (full.size() / 3 - reached) / 10;
    if (countBefore > reached) triangleCount = std::min(triangleCount, (reached + countBefore) / 2);
    return simplifier.reduce(full, triangleCount, kNoErrorBound);
}

// The simplifier measures from the planes of faces, so it takes the tip of a spike or a fin for nothing. Such vertices
// are pinned, and it tries again.
MadeLod keepingTips(const Simplifier& simplifier, MadeLod best, size_t triangleCount) {
    const Simplifier::Triangles& full = simplifier.fullDetail();
    Simplifier::Deviation deviation = simplifier.deviationOf(best.triangles, kVerticesMeasured);
    best.error = deviation.greatest;

    constexpr int kRetries = 2;
    std::vector<uint32_t> pinned;
    for (int retry = 0; retry < kRetries && !deviation.outliers.empty(); ++retry) {
        append(pinned, deviation.outliers);
        Simplifier::Triangles triangles = simplifier.reduce(full, triangleCount, kNoErrorBound, pinned);
        if (triangles.size() > std::max(best.triangles.size(), 3 * triangleCount)) break;
        deviation = simplifier.deviationOf(triangles, kVerticesMeasured);
        if (deviation.greatest < best.error) best = {std::move(triangles), deviation.greatest};
    }
    return best;
}

bool startsOver(const Simplifier& simplifier) {
    return simplifier.fullDetail().size() <= 3 * kMostTrianglesToStartOver;
}

// Errors are measured only where they are bounded. Goals that are out of reach are raised.
std::vector<MadeLod> draftLods(const Simplifier& simplifier, std::vector<LodGoal>& goals) {
    const MadeLod full{simplifier.fullDetail()};
    const bool bounded = goals.front().error != kNoErrorBound;
    std::vector<MadeLod> made(goals.size());
    if (startsOver(simplifier)) {
        const std::vector<LodGoal> asked = goals;
        parallelFor(made.size(), [&](size_t level) {
            const size_t countBefore = level == 0 ? full.triangles.size() / 3 : asked[level - 1].triangles;
            made[level] = bounded ? reduceWithinBound(simplifier, full, goals[level])
                                  : MadeLod{reduceSoundly(simplifier, goals[level].triangles, countBefore)};
        });
        return made;
    }
    for (size_t level = 0; level < made.size(); ++level) {
        const MadeLod& from = level == 0 ? full : made[level - 1];
        made[level] = bounded ? reduceWithinBound(simplifier, from, goals[level])
                              : MadeLod{simplifier.reduce(from.triangles, goals[level].triangles, kNoErrorBound)};
    }
    return made;
}

// Seams may hold a model far above the default goals. Its levels are then spread evenly down to what can be reached.
std::vector<MadeLod> draftReachableLods(const Simplifier& simplifier, std::vector<LodGoal>& goals) {
    constexpr double kNearEnough = 1.5;
    const size_t fullCount = simplifier.fullDetail().size() / 3;
    const size_t lastGoal = goals.back().triangles;
    std::vector<MadeLod> made = draftLods(simplifier, goals);
    size_t fewest = fullCount;
    for (const MadeLod& each : made)
        fewest = each.triangles.empty() ? fewest : std::min(fewest, each.triangles.size() / 3);
    if (fewest == fullCount || fewest <= kNearEnough * lastGoal) return made;
    for (size_t level = 0; level < goals.size(); ++level) {
        const double share = std::pow(static_cast<double>(fewest) / fullCount, (level + 1.0) / goals.size());
        goals[level].triangles = std::llround(share * fullCount);
    }
    return draftLods(simplifier, goals);
}

}  // namespace

float continued(const std::vector<float>& list, size_t level, float factor) {
    float value = list[std::min(level, list.size() - 1)];
    for (size_t beyond = list.size(); beyond <= level; ++beyond) value *= factor;
    return value;
}

std::vector<MadeLod> makeLods(const Mesh& mesh, const Simplifier& simplifier, const LodOptions& options) {
    std::vector<LodGoal> goals = lodGoals(mesh, options, simplifier.fullDetail().size() / 3);
    const bool byDefault = options.reductions.empty() && options.errors.empty() && options.verticesPerLevel == 0;
    std::vector<MadeLod> made = byDefault ? draftReachableLods(simplifier, goals) : draftLods(simplifier, goals);
    parallelFor(options.errors.empty() ? made.size() : 0, [&](size_t level) {
        MadeLod& lod = made[level];
        if (startsOver(simplifier)) {
            lod = keepingTips(simplifier, std::move(lod), goals[level].triangles);
        } else {
            lod.error = simplifier.deviationOf(lod.triangles, kVerticesMeasured).greatest;
        }
    });
    return made;
}

}  // namespace ogrecook
