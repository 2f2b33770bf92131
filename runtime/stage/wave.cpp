#include "runtime/stage/wave.h"

#include <cmath>
#include <numbers>

#include "formats/base/hash.h"

namespace ogrecook::runtime {
namespace {

// Between -1 and 1, and the same for the same corner.
float latticeValue(const std::array<float, 4>& corner) {
    constexpr std::uint64_t kSteps = 0xFFFF;
    return static_cast<float>(hash64(asBytes(corner)) & kSteps) / kSteps * 2 - 1;
}

double formAt(const pack::Wave& wave, double periods) {
    const double x = periods - std::floor(periods);
    switch (wave.form) {
        case pack::WaveForm::Sine: return std::sin(2 * std::numbers::pi * x);
        case pack::WaveForm::Triangle: return x < 0.25 ? 4 * x : std::abs(4 * x - 3) - 1;
        case pack::WaveForm::Square: return x <= wave.dutyCycle ? 1 : -1;
        case pack::WaveForm::Sawtooth: return x;
        case pack::WaveForm::InverseSawtooth: return 1 - x;
        case pack::WaveForm::Noise: return noiseAt({0, 0, 0, static_cast<float>(periods)});
        default: return 0;
    }
}

}  // namespace

float waveAt(const pack::Wave& wave, double time, double extraPhase) {
    return static_cast<float>(wave.base +
                              wave.amplitude * formAt(wave, wave.phase + extraPhase + wave.frequency * time));
}

float noiseAt(const glm::vec4& point) {
    constexpr unsigned kCorners = 16;
    float sum = 0;
    for (unsigned corner = 0; corner < kCorners; ++corner) {
        std::array<float, 4> place{};
        float weight = 1;
        for (int axis = 0; axis < 4; ++axis) {
            place[axis] = std::floor(point[axis]) + static_cast<float>((corner >> axis) & 1U);
            weight *= 1 - std::abs(point[axis] - place[axis]);
        }
        if (weight > 0) sum += weight * latticeValue(place);
    }
    return sum;
}

}  // namespace ogrecook::runtime
