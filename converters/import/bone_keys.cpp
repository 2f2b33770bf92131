#include "converters/import/bone_keys.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include "formats/base/diagnostic.h"

namespace ogrecook {
namespace {

// How far OGRE's blend may stray: in radians, and as a share of the bone's reach or scale.
constexpr double kAngleTolerance = 1e-4;
constexpr double kShareTolerance = 1e-4;
// A linear blend strays from an even turn by angle^3 / 250, so over less than this it is within the tolerance.
constexpr double kEvenTurn = 0.28;
// Below this a difference is rounding.
constexpr double kNoise = 1e-7;
// Bounds the keys that a sudden jump can cause.
constexpr int kMaxHalvings = 8;

struct Sample {
    double time = 0;
    Placement placement;
};

double angleBetween(const glm::dquat& a, const glm::dquat& b) {
    const glm::dquat turn = glm::conjugate(a) * b;
    return 2 * glm::length(glm::dvec3(turn.x, turn.y, turn.z));
}

class KeyFitter {
public:
    KeyFitter(const std::function<Placement(double)>& placementAt, bool curves, double reach)
        : placementAt_(placementAt), curves_(curves), reach_(reach) {}

    bool agree(const Placement& a, const Placement& b, double angle, double share) const {
        return angleBetween(a.rotation, b.rotation) <= angle &&
               glm::distance(a.position, b.position) <= share * reach_ + kNoise * kNoise &&
               glm::distance(a.scale, b.scale) <= share * std::max(1.0, glm::length(a.scale));
    }

    // Appends what must follow `from`, ending with `to`.
    void appendUpTo(const Sample& from, const Sample& to, int halvings, std::vector<Sample>& samples) const {
        if (halvings == kMaxHalvings || blendsTrue(from, to)) return samples.push_back(to);
        const double time = (from.time + to.time) / 2;
        const Sample middle{time, placementAt_(time)};
        appendUpTo(from, middle, halvings + 1, samples);
        appendUpTo(middle, to, halvings + 1, samples);
    }

private:
    bool blendsTrue(const Sample& from, const Sample& to) const {
        const Placement& a = from.placement;
        const Placement& b = to.placement;
        if (!curves_ && angleBetween(a.rotation, b.rotation) < kEvenTurn) return true;
        const glm::dquat nearer = glm::dot(a.rotation, b.rotation) < 0 ? -b.rotation : b.rotation;
        // A linear blend of rotations is right in the middle, and worst a fifth of the way from either end.
        return std::ranges::all_of(std::array{0.21, 0.5, 0.79}, [&](double fraction) {
            const Placement blend{glm::mix(a.position, b.position, fraction),
                                  glm::normalize(a.rotation * (1 - fraction) + nearer * fraction),
                                  glm::mix(a.scale, b.scale, fraction)};
            return agree(blend, placementAt_(glm::mix(from.time, to.time, fraction)), kAngleTolerance, kShareTolerance);
        });
    }

    const std::function<Placement(double)>& placementAt_;
    bool curves_;
    double reach_;
};

std::vector<BoneKey> toBoneKeys(const Placement& rest, const std::vector<Sample>& samples) {
    std::vector<BoneKey> keys;
    keys.reserve(samples.size());
    for (const auto& [time, placement] : samples) {
        BoneKey key{static_cast<float>(time), Quat(glm::conjugate(rest.rotation) * placement.rotation),
                    Vec3(placement.position - rest.position), Vec3(placement.scale)};
        // Neighbours on one side of the sphere blend the short way in any player.
        if (glm::dot(key.rotation, keys.empty() ? BoneKey().rotation : keys.back().rotation) < 0) {
            key.rotation = -key.rotation;
        }
        if (!keys.empty() && keys.back().time == key.time) keys.pop_back();
        keys.push_back(key);
    }
    return keys;
}

}  // namespace

std::vector<BoneKey> fitBoneKeys(const Placement& rest, const std::vector<double>& times, bool curves,
                                 const std::function<Placement(double)>& placementAt, KeyAllowance& allowance) {
    std::vector<Sample> given;
    given.reserve(times.size());
    double reach = glm::length(rest.position);
    for (const double time : times) {
        given.push_back({time, placementAt(time)});
        reach = std::max(reach, glm::length(given.back().placement.position));
    }

    const KeyFitter fitter(placementAt, curves, reach);
    std::vector<Sample> samples{given.front()};
    constexpr int64_t kFreeKeysEach = 5;
    for (size_t i = 1; i < given.size(); ++i) {
        const int64_t before = std::ssize(samples);
        fitter.appendUpTo(given[i - 1], given[i], 0, samples);
        const int64_t excess = std::ssize(samples) - before - kFreeKeysEach;
        if (excess > 0 && (allowance -= excess) < 0) {
            fail("import/too-large", {},
                 fmt::format("following its motion takes more than {} added keys", kMostAddedKeys));
        }
    }

    const auto staysAt = [&](const Placement& placement) {
        return std::ranges::all_of(
            samples, [&](const Sample& sample) { return fitter.agree(sample.placement, placement, kNoise, kNoise); });
    };
    if (staysAt(rest)) return {};
    return toBoneKeys(rest, samples);
}

}  // namespace ogrecook
