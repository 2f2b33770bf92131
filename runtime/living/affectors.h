#pragma once

#include <vector>

#include "formats/pack/pack.h"
#include "runtime/living/particle.h"

namespace ogrecook::runtime {

// What happens to a system's particles once they are emitted.
class Affectors {
public:
    Affectors(const pack::Pack& pack, const pack::ParticleSystem& system);

    void prepare(Particle& newborn) const;
    // Takes particles that were born before step number `step` through it.
    void advance(std::span<Particle> particles, std::uint32_t step) const;
    // Sets what follows from a particle's age alone, and so need not be stepped.
    void finish(std::span<Particle> particles, std::uint32_t lastStep) const;

private:
    const pack::Pack* pack_;
    float seconds_;  // of one step
    std::vector<pack::AnyAffector> all_;
    std::vector<pack::AnyAffector> stepped_;
};

}  // namespace ogrecook::runtime
