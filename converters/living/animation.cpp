#include "converters/living/living.h"
#include "converters/living/rigs.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

std::string hintAmong(std::string_view wanted, std::span<const std::string_view> names, const CookedMesh& mesh,
                      const CookedRig& rig) {
    if (rig.lacksSkeleton) return fmt::format("add the folder of '{}' with -I", mesh.model.mesh->skeleton);
    std::string guess = didYouMean(wanted, names);
    if (!guess.empty()) return guess;
    return fmt::format("'{}' has {}", mesh.name, names.empty() ? "none" : join(names, ", "));
}

pack::Playback playbackSettingsOf(const scene::Properties& properties) {
    pack::Playback settings;
    if (const scene::Property* speed = findProperty(properties, "animationSpeed")) settings.speed = speed->real();
    if (const scene::Property* start = findProperty(properties, "animationStart")) settings.start = start->real();
    if (const scene::Property* loops = findProperty(properties, "animationLoop")) settings.loops = loops->flag();
    return settings;
}

void addEntityMotion(PackBuilder& builder, const CookedEntity& entity, const CookedRig& rig) {
    const scene::Property* wanted = entity.source ? findProperty(entity.source->properties, "animation") : nullptr;
    if (!wanted) return;
    std::vector<const ClipList*> lists{&rig.shapeClips};
    if (rig.skeleton) lists.push_back(&rig.skeleton->clips);
    std::vector<std::string_view> names;
    for (const ClipList* list : lists) names.insert(names.end(), list->names.begin(), list->names.end());

    pack::Playback playback = playbackSettingsOf(entity.source->properties);
    std::vector<pack::Playback> playbacks;
    for (const pack::ClipChoice& choice : pack::parseClipChoices(wanted->data, names)) {
        if (std::ranges::find(names, choice.name) == names.end()) {
            builder.reportMissing("animation", choice.name,
                                  {wanted->place, fmt::format("entity '{}'", entity.source->name)},
                                  hintAmong(choice.name, names, *entity.mesh, rig));
        }
        // As in OGRE, a skeleton's clip and a mesh's of the same name play as one.
        for (const ClipList* list : lists) {
            const std::optional<pack::Index> clip = list->find(choice.name);
            if (!clip) continue;
            playback.clip = *clip;
            playback.weight = choice.weight;
            playbacks.push_back(playback);
        }
    }
    if (!playbacks.empty()) builder.writer.add(pack::EntityMotion{entity.index, builder.writer.addArray(playbacks)});
}

void addNodeMotion(PackBuilder& builder, const scene::Node& node, pack::Index index) {
    pack::Writer& writer = builder.writer;
    std::vector<pack::Playback> playbacks;
    for (const scene::NodeAnimation& animation : node.animations) {
        if (animation.keyframes.empty()) continue;
        std::vector<TimedTransform> keys;
        keys.reserve(animation.keyframes.size());
        for (const auto& [time, key] : animation.keyframes)
            keys.push_back({time, {key.position, key.rotation, key.scale}});
        const pack::Clip clip{.name = writer.addText(animation.name),
                              .length = animation.length,
                              .spline = animation.spline,
                              .spherical = animation.sphericalRotation,
                              .closesLoop = animation.loops && builder.options.shortTracksLoop,
                              .tracks = {writer.add(addTrackKeys(writer, 0, std::move(keys))), 1}};
        playbacks.push_back(
            {.clip = writer.add(clip), .weight = animation.enabled ? 1.0F : 0.0F, .loops = animation.loops});
    }
    if (playbacks.empty()) return;
    writer.add(pack::NodeMotion{index, writer.addArray(playbacks)});
    if (std::ranges::none_of(node.animations, &scene::NodeAnimation::enabled)) {
        builder.diagnostics.note("scene/disabled-animation", node.animations.front().place,
                                 fmt::format("no animation of node '{}' is enabled, so it stands still", node.name),
                                 "add enable=\"true\", or render with --animation");
    }
}

// `bearers` are the entities of the node's parent.
void addAttachment(PackBuilder& builder, RigTable& rigs, const scene::Node& node, pack::Index index,
                   std::span<const CookedEntity> bearers) {
    const scene::Property* wanted = findProperty(node.properties, "bone");
    if (!wanted) return;
    std::string hint = "a node with the property 'bone' must be a child of the node of a skinned entity";
    for (const CookedEntity& bearer : bearers) {
        const CookedRig& rig = rigs.of(*bearer.mesh);
        std::vector<std::string_view> names;
        if (rig.skeleton) names.assign(rig.skeleton->boneNames.begin(), rig.skeleton->boneNames.end());
        if (const auto bone = std::ranges::find(names, wanted->data); bone != names.end()) {
            builder.writer.add(pack::Attachment{index, bearer.index, static_cast<pack::Index>(bone - names.begin())});
            return;
        }
        if (rig.skeleton || rig.lacksSkeleton) hint = hintAmong(wanted->data, names, *bearer.mesh, rig);
    }
    builder.reportMissing("bone", wanted->data, {wanted->place, fmt::format("node '{}'", node.name)}, hint);
}

}  // namespace

void cookAnimation(PackBuilder& builder, const scene::Scene& scene, std::span<const CookedEntity> entities,
                   const SkeletonLoader& loadSkeleton) {
    RigTable rigs(builder, loadSkeleton);
    std::map<size_t, std::vector<CookedEntity>> entitiesOfNode;
    for (const CookedEntity& entity : entities) {
        addEntityMotion(builder, entity, rigs.of(*entity.mesh));
        entitiesOfNode[entity.node].push_back(entity);
    }
    for (pack::Index index = 0; index < scene.nodes.size(); ++index) {
        const scene::Node& node = scene.nodes[index];
        addNodeMotion(builder, node, index);
        if (!node.parent) continue;
        const std::vector<CookedEntity>& bearers = entitiesOfNode[*node.parent];
        // An entity that is hidden, or whose mesh has been reported missing, has no bones to look among.
        const bool bearersAreAbsent = bearers.empty() && !scene.nodes[*node.parent].entities.empty();
        if (!bearersAreAbsent) addAttachment(builder, rigs, node, index, bearers);
    }
}

}  // namespace ogrecook
