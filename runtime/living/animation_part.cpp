#include <algorithm>

#include "formats/base/parallel.h"
#include "runtime/living/cast.h"
#include "runtime/living/parts.h"
#include "runtime/living/shapes.h"
#include "runtime/living/skinning.h"

namespace ogrecook::runtime {
namespace {

struct PosedSet {
    pack::Index vertexSet = 0;
    std::span<glm::vec3> positions;
    std::span<glm::vec3> normals;
};

struct PosedEntity {
    std::vector<PosedSet> sets;
    pack::Box bounds;
};

std::span<glm::vec3> copyInto(FrameMemory& memory, std::span<const glm::vec3> values) {
    const std::span<glm::vec3> copy = memory.allocate<glm::vec3>(values.size());
    std::ranges::copy(values, copy.begin());
    return copy;
}

pack::Box boxAround(std::span<const glm::vec3> points) {
    glm::vec3 low = pack::Box{}.low;
    glm::vec3 high = pack::Box{}.high;
    for (const glm::vec3& point : points) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
    }
    return {low, high};
}

// Checked once here, so that skinning need not.
void checkSkins(const pack::Pack& pack, const pack::Rig& rig) {
    const std::size_t boneCount = rig.skeleton == pack::kNone ? 0 : pack.at<pack::Skeleton>(rig.skeleton).bones.count;
    for (const pack::Skin& skin : pack[rig.skins]) {
        if (!skin.bones.empty() && skin.bones.count != pack.at<pack::VertexSet>(skin.vertexSet).positions.count) {
            pack.refuse("a skin and its vertex set differ in length");
        }
        for (const pack::VertexBones& vertex : pack[skin.bones]) {
            if (std::ranges::max(vertex.bones) >= boneCount) pack.refuse("a vertex follows a bone that is not there");
        }
    }
}

class AnimationPart : public Part {
public:
    explicit AnimationPart(const pack::Pack& pack) : pack_(pack), cast_(pack, {}) {
        for (const pack::Rig& rig : pack.all<pack::Rig>()) checkSkins(pack, rig);
        for (const pack::Skeleton& skeleton : pack.all<pack::Skeleton>()) {
            restPoses_.push_back(poseSkeleton(pack, skeleton, {}, 0));
        }
    }

    void poseNodes(const Moment& moment, std::span<pack::Transform> local) override {
        if (moment.animation != animation_) {
            cast_ = Cast(pack_, moment.animation);
            animation_ = moment.animation;
        }
        cast_.poseNodes(moment.time, local);

        posed_.clear();
        std::vector<std::pair<const Actor*, PosedEntity*>> work;
        for (const auto& [entity, actor] : cast_.actors()) {
            if (!actor.playbacks.empty()) work.emplace_back(&actor, &posed_[entity]);
        }
        parallelFor(work.size(), [&](std::size_t task) {
            *work[task].second = pose(*work[task].first, moment.time, *moment.memory);
        });
    }

    void poseBounds(const Moment& /*moment*/, pack::Index entity, pack::Box& bounds) override {
        if (const auto posed = posed_.find(entity); posed != posed_.end()) bounds.add(posed->second.bounds);
    }

    void poseVertices(const Moment& /*moment*/, pack::Index entity, pack::Index vertexSet,
                      Vertices& vertices) const override {
        const auto posed = posed_.find(entity);
        if (posed == posed_.end()) return;
        for (const PosedSet& set : posed->second.sets) {
            if (set.vertexSet != vertexSet) continue;
            vertices.positions = set.positions;
            vertices.normals = set.normals;
        }
    }

private:
    PosedEntity pose(const Actor& actor, double time, FrameMemory& memory) const {
        std::vector<glm::mat4> matrices;
        if (const pack::Index skeleton = actor.rig->skeleton; skeleton != pack::kNone) {
            matrices = skinningMatrices(restPoses_[skeleton],
                                        poseSkeleton(pack_, pack_.at<pack::Skeleton>(skeleton), actor.playbacks, time));
        }
        PosedEntity posed;
        for (const pack::Skin& skin : pack_[actor.rig->skins]) {
            const pack::VertexSet& rest = pack_.at<pack::VertexSet>(skin.vertexSet);
            const PosedSet set{skin.vertexSet, copyInto(memory, pack_[rest.positions]),
                               copyInto(memory, pack_[rest.normals])};
            applyShapes(pack_, actor.playbacks, time, skin.vertexSet, set.positions, set.normals);
            skinVertices(matrices, pack_[skin.bones], set.positions, set.normals);
            posed.bounds.add(boxAround(set.positions));
            posed.sets.push_back(set);
        }
        return posed;
    }

    const pack::Pack& pack_;
    std::vector<std::vector<pack::Transform>> restPoses_;  // by skeleton
    std::string animation_;
    Cast cast_;
    std::map<pack::Index, PosedEntity> posed_;  // by entity, for the current frame
};

}  // namespace

std::unique_ptr<Part> makeAnimationPart(const pack::Pack& pack) { return std::make_unique<AnimationPart>(pack); }

}  // namespace ogrecook::runtime
