#include "runtime/living/cast.h"

#include <algorithm>

#include "formats/base/diagnostic.h"
#include "formats/base/text.h"
#include "runtime/living/sampling.h"
#include "runtime/living/skinning.h"
#include "runtime/stage/space.h"

namespace ogrecook::runtime {
namespace {

std::vector<pack::ClipChoice> checkedChoices(const pack::Pack& pack, std::string_view animation) {
    std::vector<std::string_view> names;
    for (const pack::Clip& clip : pack.all<pack::Clip>()) names.push_back(pack.text(clip.name));
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());

    std::vector<pack::ClipChoice> choices = pack::parseClipChoices(animation, names);
    for (const pack::ClipChoice& choice : choices) {
        if (std::ranges::binary_search(names, choice.name)) continue;
        fail("ref/missing-animation", {pack.name()}, fmt::format("the pack has no animation '{}'", choice.name),
             names.empty() ? "it has no animations at all" : "it has " + join(names, ", "));
    }
    return choices;
}

std::vector<pack::Playback> repertoireOf(const pack::Pack& pack, const pack::Rig& rig) {
    std::vector<pack::Playback> repertoire;
    const auto add = [&](pack::Range<pack::Clip> clips) {
        const std::size_t count = pack[clips].size();
        for (pack::Index clip = 0; clip < count; ++clip) repertoire.push_back({.clip = clips.first + clip});
    };
    if (rig.skeleton != pack::kNone) add(pack.at<pack::Skeleton>(rig.skeleton).clips);
    add(rig.shapeClips);
    return repertoire;
}

void playChosen(const pack::Pack& pack, std::span<const pack::ClipChoice> choices,
                std::span<const pack::Playback> repertoire, std::vector<pack::Playback>& playbacks) {
    std::vector<pack::Playback> chosen;
    for (const pack::ClipChoice& choice : choices) {
        for (pack::Playback playback : repertoire) {
            playback.weight = choice.weight;
            if (pack.text(pack.at<pack::Clip>(playback.clip).name) == choice.name) chosen.push_back(playback);
        }
    }
    if (!chosen.empty()) playbacks = std::move(chosen);
}

}  // namespace

Cast::Cast(const pack::Pack& pack, std::string_view animation) : pack_(&pack) {
    std::map<pack::Index, const pack::Rig*> rigOfMesh;
    for (const pack::Rig& rig : pack.all<pack::Rig>()) rigOfMesh[rig.mesh] = &rig;
    const auto entities = pack.all<pack::Entity>();
    for (pack::Index entity = 0; entity < entities.size(); ++entity) {
        const auto rig = rigOfMesh.find(entities[entity].mesh);
        if (rig != rigOfMesh.end()) actors_[entity].rig = rig->second;
    }
    for (const pack::EntityMotion& motion : pack.all<pack::EntityMotion>()) {
        if (!actors_.contains(motion.entity)) pack.refuse("an entity with no rig is to play a clip");
        const auto playbacks = pack[motion.playbacks];
        actors_[motion.entity].playbacks.assign(playbacks.begin(), playbacks.end());
    }
    for (const pack::NodeMotion& motion : pack.all<pack::NodeMotion>()) {
        const auto playbacks = pack[motion.playbacks];
        movers_[motion.node].playbacks.assign(playbacks.begin(), playbacks.end());
    }
    for (const pack::Attachment& attachment : pack.all<pack::Attachment>()) {
        const auto actor = actors_.find(attachment.entity);
        if (actor == actors_.end() ||
            attachment.bone >= pack.at<pack::Skeleton>(actor->second.rig->skeleton).bones.count) {
            pack.refuse("a node is attached to a bone that is not there");
        }
        movers_[attachment.node].attachment = attachment;
    }
    if (!movers_.empty() && movers_.rbegin()->first >= pack.all<pack::Node>().size()) {
        pack.refuse("a node that is not there is to move");
    }
    if (!animation.empty()) choose(animation);
}

void Cast::choose(std::string_view animation) {
    const std::vector<pack::ClipChoice> choices = checkedChoices(*pack_, animation);
    for (auto& [entity, actor] : actors_)
        playChosen(*pack_, choices, repertoireOf(*pack_, *actor.rig), actor.playbacks);
    for (auto& [node, mover] : movers_) playChosen(*pack_, choices, mover.playbacks, mover.playbacks);
}

pack::Transform Cast::moved(const Mover& mover, pack::Transform local, double time) const {
    applyPlaybacks(*pack_, mover.playbacks, time, 1, {&local, 1});
    if (!mover.attachment) return local;
    const Actor& actor = actors_.at(mover.attachment->entity);
    const pack::Skeleton& skeleton = pack_->at<pack::Skeleton>(actor.rig->skeleton);
    return compose(poseSkeleton(*pack_, skeleton, actor.playbacks, time)[mover.attachment->bone], local);
}

void Cast::poseNodes(double time, std::span<pack::Transform> local) const {
    for (const auto& [node, mover] : movers_) local[node] = moved(mover, local[node], time);
}

bool Cast::moves(pack::Index node) const {
    while (node != pack::kNone && !movers_.contains(node)) node = pack_->at<pack::Node>(node).parent;
    return node != pack::kNone;
}

pack::Transform Cast::worldTransform(pack::Index node, double time) const {
    std::vector<pack::Index> lineage;
    for (; node != pack::kNone; node = pack_->at<pack::Node>(node).parent) lineage.push_back(node);
    std::ranges::reverse(lineage);
    pack::Transform world;
    for (const pack::Index ancestor : lineage) {
        const pack::Transform& local = pack_->at<pack::Node>(ancestor).local;
        const auto mover = movers_.find(ancestor);
        world = compose(world, mover == movers_.end() ? local : moved(mover->second, local, time));
    }
    return world;
}

}  // namespace ogrecook::runtime
