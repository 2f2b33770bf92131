#include "runtime/living/affectors.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include "runtime/stage/space.h"

namespace ogrecook::runtime {
namespace {

using Particles = std::span<Particle>;

struct Step {
    std::uint32_t number = 0;
    float seconds = 0;

    [[nodiscard]] float ageOf(const Particle& particle) const {
        return static_cast<float>(number - particle.birthStep) * seconds;
    }
};

void stepAffector(const pack::Force& force, Particles particles, Step step) {
    if (force.averages) {
        for (Particle& particle : particles) particle.direction = (particle.direction + force.vector) * 0.5F;
        return;
    }
    const glm::vec3 gain = force.vector * step.seconds;
    for (Particle& particle : particles) particle.direction += gain;
}

void stepAffector(const pack::Fade& fade, Particles particles, Step step) {
    const std::array<glm::vec4, 2> changes{fade.early * step.seconds, fade.late * step.seconds};
    for (Particle& particle : particles) {
        const bool isLate = particle.lifetime - step.ageOf(particle) <= fade.lateSeconds;
        particle.colour = glm::clamp(particle.colour + changes[isLate ? 1 : 0], 0.0F, 1.0F);
    }
}

void stepAffector(const pack::Jitter& jitter, Particles particles, Step step) {
    for (Particle& particle : particles) {
        if (particle.direction == glm::vec3(0) || particle.dice.unit() >= jitter.chance) continue;
        const glm::vec3 shaken = particle.direction + particle.dice.inCube() * (jitter.strength * step.seconds);
        particle.direction = jitter.keepsSpeed ? unitOrZero(shaken) * glm::length(particle.direction) : shaken;
    }
}

void stepAffector(const pack::Damping& damping, Particles particles, Step step) {
    const float kept = std::exp(-damping.rate * step.seconds);
    for (Particle& particle : particles) particle.direction *= kept;
}

// Turning the particles outright, rather than pushing them sideways, keeps their orbits from widening.
void stepAffector(const pack::Vortex& vortex, Particles particles, Step step) {
    const glm::mat3 turn = glm::mat3_cast(glm::angleAxis(vortex.angularSpeed * step.seconds, vortex.axis));
    const float kept = std::exp(-vortex.pull * step.seconds);
    for (Particle& particle : particles) {
        const glm::vec3 offset = particle.position - vortex.centre;
        const glm::vec3 along = vortex.axis * glm::dot(offset, vortex.axis);
        particle.position = vortex.centre + along + turn * (offset - along) * kept;
        particle.direction = turn * particle.direction;
    }
}

bool liesOn(const pack::Obstacle& obstacle, const glm::vec3& fromCentre) {
    if (obstacle.shape == pack::ObstacleShape::Plane) return true;
    if (obstacle.shape == pack::ObstacleShape::Disc) return glm::length(fromCentre) <= obstacle.halfSize.x;
    return std::abs(glm::dot(fromCentre, obstacle.widthAxis)) <= obstacle.halfSize.x &&
           std::abs(glm::dot(fromCentre, glm::cross(obstacle.normal, obstacle.widthAxis))) <= obstacle.halfSize.y;
}

// Leaves a particle that is about to hit where the step's straight move will take it to the end of its rebound.
void stepAffector(const pack::Obstacle& obstacle, Particles particles, Step step) {
    // Relative to the coordinates: enough that rounding never takes a resting particle through the surface.
    constexpr float kClearance = 2e-6F;
    for (Particle& particle : particles) {
        const float height = glm::dot(particle.position - obstacle.centre, obstacle.normal);
        const float climb = glm::dot(particle.direction, obstacle.normal);
        if (height == 0 || height * (height + climb * step.seconds) > 0) continue;
        if (height < 0 && obstacle.shape == pack::ObstacleShape::Plane) continue;

        const float secondsToHit = -height / climb;
        const glm::vec3 hit = particle.position + particle.direction * secondsToHit;
        if (!liesOn(obstacle, hit - obstacle.centre)) continue;

        const glm::vec3 across = obstacle.normal * climb;
        const float clearance = kClearance * (1 + glm::length(hit) + glm::length(obstacle.centre));
        particle.direction = (particle.direction - across) * (1 - obstacle.friction) - across * obstacle.bounce;
        particle.position =
            hit + obstacle.normal * std::copysign(clearance, height) - particle.direction * secondsToHit;
    }
}

template <typename Affector>
constexpr bool kIsStepped = requires(const Affector& affector) {
    stepAffector(affector, Particles{}, Step{});
};

void prepareFor(const pack::Growth& growth, Particle& particle) {
    particle.size *= particle.dice.between(growth.firstScale);
}

void prepareFor(const pack::Spin& spin, Particle& particle) {
    particle.rotation = particle.dice.between(spin.firstAngle);
    particle.spin = particle.dice.between(spin.speed);
}

void prepareFor(const pack::Flipbook& flipbook, Particle& particle) {
    if (flipbook.randomStart) particle.cellOffset = wholePart(particle.dice.unit() * flipbook.cells, flipbook.cells);
}

void prepareFor(const auto& /*affector*/, Particle& /*particle*/) {}

void ageFor(const pack::Pack& pack, const pack::Gradient& gradient, Particles particles, Step step) {
    const auto stops = pack[gradient.stops];
    if (stops.empty()) pack.refuse("a particle gradient has no colours");
    for (Particle& particle : particles) {
        const float age = particle.lifetime > 0 ? step.ageOf(particle) / particle.lifetime : 0;
        const auto next = std::ranges::upper_bound(stops, age, {}, &pack::ColourStop::age);
        if (next == stops.begin() || next == stops.end()) {
            particle.colour = next == stops.begin() ? stops.front().colour : stops.back().colour;
        } else {
            const pack::ColourStop& last = *(next - 1);
            particle.colour = glm::mix(last.colour, next->colour, (age - last.age) / (next->age - last.age));
        }
    }
}

void ageFor(const pack::Pack& /*pack*/, const pack::Growth& growth, Particles particles, Step step) {
    for (Particle& particle : particles) {
        particle.size = glm::max(particle.size + growth.rate * step.ageOf(particle), 0.0F);
    }
}

void ageFor(const pack::Pack& /*pack*/, const pack::Spin& /*spin*/, Particles particles, Step step) {
    for (Particle& particle : particles) particle.rotation += particle.spin * step.ageOf(particle);
}

void ageFor(const pack::Pack& /*pack*/, const pack::Flipbook& flipbook, Particles particles, Step step) {
    if (flipbook.cells == 0) return;
    for (Particle& particle : particles) {
        const float round = flipbook.duration == 0 ? particle.lifetime : flipbook.duration;
        const std::uint32_t turned = round > 0 ? wholePart(step.ageOf(particle) / round * flipbook.cells, 1U << 31) : 0;
        particle.cell = flipbook.firstCell + (turned + particle.cellOffset) % flipbook.cells;
    }
}

void ageFor(const pack::Pack& /*pack*/, const auto& /*affector*/, Particles /*particles*/, Step /*step*/) {}

}  // namespace

Affectors::Affectors(const pack::Pack& pack, const pack::ParticleSystem& system) : pack_(&pack), seconds_(system.step) {
    for (const pack::Affector& affector : pack[system.affectors]) {
        all_.push_back(pack::loadAffector(pack, affector));
        if (std::visit([]<typename Kind>(const Kind&) { return kIsStepped<Kind>; }, all_.back())) {
            stepped_.push_back(all_.back());
        }
    }
    // Obstacles must see the velocity that the move will use, or a later force would push particles through them.
    std::stable_partition(stepped_.begin(), stepped_.end(),
                          [](const auto& each) { return !std::holds_alternative<pack::Obstacle>(each); });
}

void Affectors::prepare(Particle& newborn) const {
    for (const pack::AnyAffector& each : all_) std::visit([&](const auto& kind) { prepareFor(kind, newborn); }, each);
}

void Affectors::advance(Particles particles, std::uint32_t step) const {
    const auto apply = [&]<typename Kind>(const Kind& affector) {
        if constexpr (kIsStepped<Kind>) stepAffector(affector, particles, {step, seconds_});
    };
    for (const pack::AnyAffector& each : stepped_) std::visit(apply, each);
    const float seconds = seconds_;
    for (Particle& particle : particles) particle.position += particle.direction * seconds;
}

void Affectors::finish(Particles particles, std::uint32_t lastStep) const {
    for (const pack::AnyAffector& each : all_) {
        std::visit([&](const auto& kind) { ageFor(*pack_, kind, particles, {lastStep, seconds_}); }, each);
    }
}

}  // namespace ogrecook::runtime
