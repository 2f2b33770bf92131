#include <algorithm>
#include <glm/ext/quaternion_common.hpp>
#include <glm/geometric.hpp>

#include "formats/base/parallel.h"
#include "runtime/living/billboards.h"
#include "runtime/living/cast.h"
#include "runtime/living/parts.h"
#include "runtime/living/simulation.h"

namespace ogrecook::runtime {
namespace {

// The billboards of one effect or set, in one frame.
struct Swarm {
    const pack::BillboardStyle* style = nullptr;
    std::span<const pack::Billboard> billboards;
    pack::Transform space;
    pack::Box bounds;     // in the world
    glm::vec3 anchor{0};  // its node, by which OGRE sorts it among other transparent things
};

Swarm makeSwarm(const pack::BillboardStyle& style, std::span<const pack::Billboard> billboards,
                const pack::Transform& node, bool inNodeSpace) {
    const pack::Transform space = inNodeSpace ? node : pack::Transform{};
    return {&style, billboards, space, transformed(boundsOf(style, billboards), matrixOf(space)), node.position};
}

class ParticlePart : public Part {
public:
    explicit ParticlePart(const pack::Pack& pack) : pack_(pack) {}

    void poseNodes(const Moment& /*moment*/, std::span<pack::Transform> /*local*/) override { swarms_.clear(); }

    void addBounds(const Moment& moment, pack::Box& bounds) override {
        for (const Swarm& swarm : swarmsAt(moment)) bounds.add(swarm.bounds);
    }

    void addItems(const Moment& moment, const View& view, std::vector<Item>& items) override {
        for (const Swarm& swarm : swarmsAt(moment)) {
            if (swarm.bounds.empty() || !view.sees(swarm.bounds)) continue;
            const glm::quat toLocal = glm::inverse(swarm.space.rotation);
            const Onlooker onlooker{toLocal * (view.eye - swarm.space.position) / swarm.space.scale,
                                    toLocal * view.rotation};
            items.push_back(
                {.geometry = billboardQuads(*swarm.style, swarm.billboards, onlooker, *moment.memory),
                 .material = swarm.style->material,
                 .transform = matrixOf(swarm.space),
                 .centre = swarm.anchor,
                 .radius = glm::distance(swarm.anchor, swarm.bounds.centre()) + glm::length(swarm.bounds.halfSize())});
        }
    }

private:
    [[nodiscard]] const pack::Transform& nodeAt(const Moment& moment, pack::Index node) const {
        if (node >= moment.nodes.size()) pack_.refuse("billboards hang on a node that is not there");
        return moment.nodes[node];
    }

    std::span<const Swarm> swarmsAt(const Moment& moment) {
        if (!swarms_.empty()) return swarms_;
        const auto effects = pack_.all<pack::Effect>();
        const Cast cast(pack_, moment.animation);
        swarms_.resize(effects.size());
        parallelFor(effects.size(), [&](std::size_t effect) { swarms_[effect] = play(effects[effect], cast, moment); });
        for (const pack::BillboardSet& set : pack_.all<pack::BillboardSet>()) {
            swarms_.push_back(makeSwarm(set.style, pack_[set.billboards], nodeAt(moment, set.node), true));
        }
        return swarms_;
    }

    [[nodiscard]] Swarm play(const pack::Effect& effect, const Cast& cast, const Moment& moment) const {
        const pack::ParticleSystem& system = pack_.at<pack::ParticleSystem>(effect.system);
        const pack::Transform& node = nodeAt(moment, effect.node);
        const bool travels = cast.moves(effect.node);
        const std::vector<Particle> particles = simulate(
            pack_, system, effect.seed, effect.warmUp + moment.time,
            [&](double seconds) { return travels ? cast.worldTransform(effect.node, seconds - effect.warmUp) : node; });
        const auto billboards = moment.memory->allocate<pack::Billboard>(particles.size());
        std::copy(particles.begin(), particles.end(), billboards.begin());
        return makeSwarm(system.style, billboards, node, system.localSpace);
    }

    const pack::Pack& pack_;
    std::vector<Swarm> swarms_;  // of the current frame, made when first needed
};

}  // namespace

std::unique_ptr<Part> makeParticlePart(const pack::Pack& pack) {
    if (pack.all<pack::Effect>().empty() && pack.all<pack::BillboardSet>().empty()) return nullptr;
    return std::make_unique<ParticlePart>(pack);
}

}  // namespace ogrecook::runtime
