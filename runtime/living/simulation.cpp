#include "runtime/living/simulation.h"

#include <algorithm>

#include "formats/base/diagnostic.h"
#include "formats/base/parallel.h"
#include "runtime/living/affectors.h"
#include "runtime/living/emitters.h"

namespace ogrecook::runtime {
namespace {

constexpr std::size_t kParticlesPerBlock = 256;

// A step is a float, and seldom divides a time exactly.
constexpr double kStepSlack = 1 + 1e-6;

// One emitter's particles of one step.
struct Batch {
    const pack::Emitter* emitter = nullptr;
    std::uint32_t step = 0;
    std::uint32_t count = 0;
    std::uint32_t firstSerial = 0;
    bool isCarried = false;
    glm::vec3 carrierPosition{0};
    pack::Transform node;
};

struct Birth {
    std::uint32_t batch = 0;
    std::uint32_t rank = 0;  // within the batch
};

struct Carrier {
    Particle particle;
    pack::Index emitter = 0;
    EmitterClock clock;
};

class Simulation {
public:
    Simulation(const pack::Pack& pack, const pack::ParticleSystem& system, std::uint32_t seed, double seconds,
               const Placement& placement)
        : pack_(pack),
          system_(system),
          emitters_(pack[system.emitters]),
          affectors_(pack, system),
          placement_(placement),
          seed_(seed),
          lastStep_(stepsIn(seconds)) {
        if (!(system.step > 0)) pack.refuse("a particle system's step is not positive");
        if (lastStep_ > kMaxParticleSteps) refuse(fmt::format("takes more than {} steps", kMaxParticleSteps));
        deaths_.resize(lastStep_ + 1);
        startEmitters();
    }

    std::vector<Particle> run() {
        for (std::uint32_t step = 1; step <= lastStep_; ++step) {
            alive_ -= deaths_[step];
            moveCarriers(step);
            emit(step);
        }
        std::vector<Particle> particles(births_.size());
        parallelRanges(births_.size(), kParticlesPerBlock, [&](std::size_t begin, std::size_t end) {
            for (std::size_t at = begin; at < end; ++at)
                particles[at] = bear(batches_[births_[at].batch], births_[at].rank);
            liveOut(std::span(particles).subspan(begin, end - begin));
        });
        for (Carrier& carrier : carriers_) {
            affectors_.finish({&carrier.particle, 1}, lastStep_);
            particles.push_back(carrier.particle);
        }
        return particles;
    }

private:
    [[noreturn]] void refuse(std::string_view excess) const {
        fail("render/particle-limit", {pack_.name()},
             fmt::format("the particle system '{}' {} to reach this time", pack_.text(system_.name), excess),
             "ask for an earlier time, or lower its quota, emission rate or time to live");
    }

    void spendOnEmission(std::uint64_t work) {
        emissionWork_ += work;
        if (emissionWork_ > kMaxEmissionWork) refuse(fmt::format("takes more than {} emissions", kMaxEmissionWork));
    }

    [[nodiscard]] std::uint32_t stepsIn(double seconds) const {
        return wholePart(seconds * kStepSlack / system_.step, kMaxParticleSteps + 1);
    }
    // The first step in which the particle is gone.
    [[nodiscard]] std::uint32_t deathStep(std::uint32_t birthStep, float lifetime) const {
        return birthStep + stepsIn(lifetime) + 1;
    }

    void startEmitters() {
        std::vector<bool> isCarried(emitters_.size());
        for (const pack::Emitter& emitter : emitters_) {
            if (emitter.carries == pack::kNone) continue;
            if (emitter.carries >= emitters_.size()) pack_.refuse("an emitter emits one that is not there");
            isCarried[emitter.carries] = true;
        }
        // The carried emitters share their quota equally.
        const auto kinds = static_cast<std::uint32_t>(std::count(isCarried.begin(), isCarried.end(), true));
        carrierRoom_.assign(emitters_.size(), system_.carrierQuota / std::max(kinds, 1U));
        for (std::size_t index = 0; index < emitters_.size(); ++index) {
            if (isCarried[index]) continue;
            standing_.emplace_back(&emitters_[index], EmitterClock(emitters_[index], Dice(seed_, serial_++), false));
        }
    }

    void moveCarriers(std::uint32_t step) {
        std::erase_if(carriers_, [&](const Carrier& carrier) {
            const bool dies = step >= deathStep(carrier.particle.birthStep, carrier.particle.lifetime);
            if (dies) ++carrierRoom_[carrier.emitter];
            return dies;
        });
        for (Carrier& carrier : carriers_) affectors_.advance({&carrier.particle, 1}, step);
    }

    void emit(std::uint32_t step) {
        spendOnEmission(standing_.size() + carriers_.size());
        due_.clear();
        for (auto& [emitter, clock] : standing_) {
            if (const std::uint32_t count = clock.advance(system_.step)) due_.push_back({emitter, step, count});
        }
        for (Carrier& carrier : carriers_) {
            if (const std::uint32_t count = carrier.clock.advance(system_.step)) {
                due_.push_back({&emitters_[carrier.emitter], step, count, 0, true, carrier.particle.position});
            }
        }

        std::uint64_t wanted = 0;
        for (const Batch& batch : due_) wanted += batch.emitter->carries == pack::kNone ? batch.count : 0;
        for (Batch& batch : due_) {
            batch.firstSerial = serial_;
            if (batch.emitter->carries != pack::kNone) {
                batch.count = std::min(batch.count, carrierRoom_[batch.emitter->carries]);
                if (batch.count > 0) launchCarriers(placed(batch));
            } else {
                // Where the quota runs short, emitters share what is left by their demands.
                const std::uint64_t room = std::min<std::uint64_t>(system_.quota - alive_, wanted);
                const std::uint64_t share = batch.count * room / wanted;
                wanted -= batch.count;
                batch.count = static_cast<std::uint32_t>(share);
                enrol(batch);
            }
            serial_ += batch.count;
        }
    }

    // Placing may pose a whole skeleton, so it waits until some particle of the batch turns out to matter.
    [[nodiscard]] Batch placed(Batch batch) const {
        if (!system_.localSpace) batch.node = placement_(double{system_.step} * batch.step);
        return batch;
    }

    void checkPopulation(std::uint64_t newcomers) const {
        if (alive_ + carriers_.size() + newcomers > kMaxLiveParticles) {
            refuse(fmt::format("needs more than {} particles at once", kMaxLiveParticles));
        }
    }

    void launchCarriers(const Batch& batch) {
        checkPopulation(batch.count);
        spendOnEmission(batch.count);
        const pack::Index index = batch.emitter->carries;
        const pack::Emitter& carried = emitters_[index];
        // As in OGRE, one that repeats waits first: that is how a rocket bursts at the top of its flight.
        const bool waits = carried.duration.to != 0 && carried.pause.from > 0;
        carrierRoom_[index] -= batch.count;
        for (std::uint32_t rank = 0; rank < batch.count; ++rank) {
            const Dice clockDice(~seed_, batch.firstSerial + rank);
            carriers_.push_back({bear(batch, rank), index, EmitterClock(carried, clockDice, waits)});
        }
    }

    // Counts the batch's particles against the quota, and notes those that will be alive at the end.
    void enrol(const Batch& batch) {
        checkPopulation(batch.count);
        spendOnEmission(batch.count);
        alive_ += batch.count;
        const std::size_t earlierBirths = births_.size();
        for (std::uint32_t rank = 0; rank < batch.count; ++rank) {
            Dice dice(seed_, batch.firstSerial + rank);
            const std::uint32_t death = deathStep(batch.step, drawLifetime(*batch.emitter, dice));
            if (death <= lastStep_) {
                ++deaths_[death];
            } else {
                births_.push_back({static_cast<std::uint32_t>(batches_.size()), rank});
                motionWork_ += lastStep_ - batch.step;
            }
        }
        if (births_.size() > earlierBirths) batches_.push_back(placed(batch));
        if (motionWork_ > kMaxMotionWork) refuse(fmt::format("takes more than {} particle steps", kMaxMotionWork));
    }

    [[nodiscard]] Particle bear(const Batch& batch, std::uint32_t rank) const {
        const glm::vec3 origin = batch.isCarried ? glm::vec3(0) : batch.emitter->position;
        Particle particle = emitParticle(*batch.emitter, origin, Dice(seed_, batch.firstSerial + rank));
        particle.birthStep = batch.step;
        particle.size = system_.size;
        particle.direction = batch.node.rotation * particle.direction;
        particle.position = batch.node.rotation * (batch.node.scale * particle.position) +
                            (batch.isCarried ? batch.carrierPosition : batch.node.position);
        // A head start, different for each, keeps a step's particles from leaving in one clump.
        particle.position +=
            particle.direction * (system_.step * static_cast<float>(rank) / static_cast<float>(batch.count));
        affectors_.prepare(particle);
        return particle;
    }

    // Takes particles, the oldest first, from their births to the last step.
    void liveOut(std::span<Particle> block) const {
        std::size_t born = 0;
        for (std::uint32_t step = block.front().birthStep + 1; step <= lastStep_; ++step) {
            while (born < block.size() && block[born].birthStep < step) ++born;
            affectors_.advance(block.first(born), step);
        }
        affectors_.finish(block, lastStep_);
    }

    const pack::Pack& pack_;
    const pack::ParticleSystem& system_;
    std::span<const pack::Emitter> emitters_;
    Affectors affectors_;
    const Placement& placement_;
    std::uint32_t seed_;
    std::uint32_t lastStep_;

    std::vector<std::pair<const pack::Emitter*, EmitterClock>> standing_;
    std::vector<Carrier> carriers_;
    std::vector<std::uint32_t> carrierRoom_;  // by emitter
    std::vector<Batch> due_;
    std::vector<Batch> batches_;
    std::vector<Birth> births_;
    std::vector<std::uint32_t> deaths_;  // by step
    std::uint32_t alive_ = 0;
    std::uint32_t serial_ = 0;
    std::uint64_t emissionWork_ = 0;
    std::uint64_t motionWork_ = 0;
};

}  // namespace

std::vector<Particle> simulate(const pack::Pack& pack, const pack::ParticleSystem& system, std::uint32_t seed,
                               double seconds, const Placement& placement) {
    return Simulation(pack, system, seed, seconds, placement).run();
}

}  // namespace ogrecook::runtime
