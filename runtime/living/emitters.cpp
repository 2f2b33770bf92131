#include "runtime/living/emitters.h"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "formats/base/math.h"
#include "runtime/stage/space.h"

namespace ogrecook::runtime {
namespace {

using pack::EmitterShape;

constexpr double kForever = std::numeric_limits<double>::infinity();

// Keeps 60 steps of a sixtieth from falling just short of a second.
constexpr double kRoundingSlack = 1e-4;

// A point of the shape, which spans -1 to 1 on each axis.
glm::vec3 pointInShape(const pack::Emitter& emitter, Dice& dice) {
    const auto inShell = [&] { return glm::mix(emitter.hollow, glm::vec3(1), dice.inCube() * 0.5F + 0.5F); };
    switch (emitter.shape) {
        case EmitterShape::Point: break;
        case EmitterShape::Box: return dice.inCube();
        case EmitterShape::Cylinder:
        case EmitterShape::Ellipsoid:
            while (true) {
                const glm::vec3 point = dice.inCube();
                const float depth = emitter.shape == EmitterShape::Ellipsoid ? point.z : 0;
                if (point.x * point.x + point.y * point.y + depth * depth <= 1) return point;
            }
        case EmitterShape::HollowEllipsoid: {
            // Even in latitude, as in OGRE, so the poles are denser.
            const float longitude = 2 * kPi * dice.unit();
            const float fromPole = kPi * dice.unit();
            const float ring = std::sin(fromPole);
            return inShell() * glm::vec3(ring * std::cos(longitude), ring * std::sin(longitude), std::cos(fromPole));
        }
        case EmitterShape::Ring: {
            const float angle = 2 * kPi * dice.unit();
            const glm::vec3 radius = inShell();
            return {radius.x * std::cos(angle), radius.y * std::sin(angle), dice.signedUnit()};
        }
    }
    return glm::vec3(0);
}

// Spread evenly over the cone's cap.
glm::vec3 directionInCone(const glm::vec3& axis, float coneAngle, Dice& dice) {
    if (coneAngle == 0) return axis;
    const float along = dice.between({1, std::cos(coneAngle)});
    const float across = std::sqrt(std::max(0.0F, 1 - along * along));
    const float turn = 2 * kPi * dice.unit();
    const glm::vec3 side = pack::perpendicularTo(axis);
    return axis * along + (side * std::cos(turn) + glm::cross(axis, side) * std::sin(turn)) * across;
}

}  // namespace

Particle emitParticle(const pack::Emitter& emitter, const glm::vec3& origin, Dice dice) {
    Particle particle;
    particle.lifetime = drawLifetime(emitter, dice);

    const glm::vec3 offset = pointInShape(emitter, dice) * emitter.size * 0.5F;
    particle.position = origin + glm::cross(emitter.up, emitter.direction) * offset.x + emitter.up * offset.y +
                        emitter.direction * offset.z;

    const glm::vec3 axis = emitter.radiates ? unitOrZero(particle.position - emitter.radiantPoint) : emitter.direction;
    particle.direction = directionInCone(axis, emitter.coneAngle, dice);
    particle.direction *= dice.between(emitter.speed);

    for (int channel = 0; channel < 4; ++channel) {
        particle.colour[channel] = dice.between({emitter.colour.from[channel], emitter.colour.to[channel]});
    }
    particle.dice = dice;
    return particle;
}

EmitterClock::EmitterClock(const pack::Emitter& emitter, Dice dice, bool startsWithPause)
    : emitter_(&emitter), dice_(dice) {
    if (startsWithPause) {
        pause();
    } else {
        start();
    }
}

void EmitterClock::start() {
    running_ = true;
    remaining_ = emitter_->duration.to == 0 ? kForever : dice_.between(emitter_->duration);
}

void EmitterClock::pause() {
    running_ = false;
    remaining_ = emitter_->pause.to == 0 ? kForever : dice_.between(emitter_->pause);
}

std::uint32_t EmitterClock::advance(double seconds) {
    const bool isBurst = emitter_->duration.to < 0;
    if (running_) owed_ += emitter_->rate * (isBurst ? 1 : seconds);
    const std::uint32_t due = wholePart(owed_ + kRoundingSlack, std::numeric_limits<std::int32_t>::max());
    owed_ -= due;

    remaining_ -= seconds;
    if (remaining_ <= seconds * kRoundingSlack) {
        if (running_) {
            pause();
        } else {
            start();
        }
    }
    return due;
}

}  // namespace ogrecook::runtime
