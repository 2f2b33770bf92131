#pragma once

#include "runtime/living/particle.h"

namespace ogrecook::runtime {

// The first thing that is drawn from a particle's dice, so that it can be known without making the particle.
inline float drawLifetime(const pack::Emitter& emitter, Dice& dice) { return dice.between(emitter.lifetime); }

// A particle in the emitter's space, as if the emitter stood at `origin`.
Particle emitParticle(const pack::Emitter& emitter, const glm::vec3& origin, Dice dice);

// When an emitter runs and rests, and how many particles it owes.
class EmitterClock {
public:
    // The emitter must outlive the clock.
    EmitterClock(const pack::Emitter& emitter, Dice dice, bool startsWithPause);

    // How many particles fall due in the next step.
    std::uint32_t advance(double seconds);

private:
    void start();
    void pause();

    const pack::Emitter* emitter_;
    Dice dice_;
    bool running_ = false;
    double remaining_ = 0;  // seconds until it next starts or pauses
    double owed_ = 0;
};

}  // namespace ogrecook::runtime
