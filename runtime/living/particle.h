#pragma once

#include "formats/pack/particles.h"

namespace ogrecook::runtime {

// SplitMix64. Each particle has a stream of its own, so its fate depends on no other and on no thread count.
class Dice {
public:
    Dice() = default;
    Dice(std::uint32_t seed, std::uint32_t stream) : state_(scramble(std::uint64_t{seed} << 32 | stream)) {}

    // From 0 up to, but not including, 1.
    float unit() {
        state_ += 0x9E3779B97F4A7C15;
        return static_cast<float>(static_cast<std::int32_t>(scramble(state_) >> 40)) * 0x1p-24F;
    }
    float signedUnit() { return 2 * unit() - 1; }
    float between(const pack::Between<float>& range) { return range.from + (range.to - range.from) * unit(); }
    // Braces, since the order in which a call's arguments are evaluated differs between compilers.
    glm::vec3 inCube() { return glm::vec3{signedUnit(), signedUnit(), signedUnit()}; }

private:
    static std::uint64_t scramble(std::uint64_t bits) {
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
        return bits ^ bits >> 31;
    }

    std::uint64_t state_ = 0;
};

// Its direction is its velocity.
struct Particle : pack::Billboard {
    float lifetime = 0;
    std::uint32_t birthStep = 0;
    float spin = 0;
    std::uint32_t cellOffset = 0;
    Dice dice;
};

// The whole part of a value, held between 0 and a limit; 0 for NaN.
inline std::uint32_t wholePart(double value, std::uint32_t limit) {
    if (value >= limit) return limit;
    return value > 0 ? static_cast<std::uint32_t>(value) : 0;
}

}  // namespace ogrecook::runtime
