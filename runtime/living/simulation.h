#pragma once

// Only the state at one time is ever wanted, and particles do not act on each other. So a first pass goes through the
// steps counting births and deaths alone, and a second moves just the survivors, a cache-sized block at a time on all
// threads.

#include <functional>
#include <vector>

#include "formats/pack/pack.h"
#include "runtime/living/particle.h"

namespace ogrecook::runtime {

inline constexpr std::uint32_t kMaxParticleSteps = 1U << 22;
inline constexpr std::uint32_t kMaxLiveParticles = 1U << 22;
// Births, and steps of emitters, in the first pass.
inline constexpr std::uint64_t kMaxEmissionWork = std::uint64_t{1} << 28;
// Steps of single particles in the second.
inline constexpr std::uint64_t kMaxMotionWork = std::uint64_t{1} << 33;

// Where the system's node is, so many seconds after the system started.
using Placement = std::function<pack::Transform(double seconds)>;

// The particles alive after so many seconds, the oldest first and any that carry emitters last. They are in the world's
// space, or in the node's if the system says so. Throws `render/particle-limit` past the limits above.
std::vector<Particle> simulate(const pack::Pack& pack, const pack::ParticleSystem& system, std::uint32_t seed,
                               double seconds, const Placement& placement);

}  // namespace ogrecook::runtime
