#include "converters/living/skeletons.h"

#include <glm/common.hpp>
#include <glm/ext/quaternion_geometric.hpp>

namespace ogrecook {
namespace {

class SkeletonCook {
public:
    SkeletonCook(CookContext& context, const SkeletonLoader& loadSkeleton, const Place& meshFile)
        : context_(context), loadSkeleton_(loadSkeleton), meshFile_(meshFile) {}

    CookedSkeleton run(const std::string& name, const Skeleton& skeleton) {
        pack::Skeleton record{.name = context_.writer.addText(name), .bones = addBones(skeleton)};
        visited_.insert(name);
        draftClips(name, skeleton, 1);
        cooked_.clips = addClips(context_, drafts_);
        record.clips = cooked_.clips.range;
        record.cumulative = skeleton.blendMode == SkeletonBlendMode::Cumulative;
        cooked_.index = context_.writer.add(record);
        return std::move(cooked_);
    }

private:
    pack::Range<pack::Bone> addBones(const Skeleton& skeleton) {
        std::multimap<std::optional<uint16_t>, const Bone*> childrenOf;
        for (const Bone& bone : skeleton.bones) childrenOf.emplace(bone.parent, &bone);
        std::vector<const Bone*> order;
        const auto enqueueChildren = [&](std::optional<uint16_t> parent) {
            for (auto [child, end] = childrenOf.equal_range(parent); child != end; ++child)
                order.push_back(child->second);
        };
        enqueueChildren({});

        std::vector<pack::Bone> records;
        while (records.size() < order.size()) {
            const Bone& bone = *order[records.size()];
            if (bone.handle >= cooked_.bonesByHandle.size()) cooked_.bonesByHandle.resize(bone.handle + 1);
            cooked_.bonesByHandle[bone.handle] = static_cast<uint16_t>(records.size());
            cooked_.boneNames.push_back(bone.name);
            records.push_back({context_.writer.addText(bone.name),
                               bone.parent ? cooked_.boneOf(*bone.parent).value() : pack::kNone,
                               {bone.position, glm::normalize(bone.orientation), bone.scale}});
            enqueueChildren(bone.handle);
        }
        return context_.writer.addAll(records);
    }

    // The first clip of a name wins. `scale` is that of the link by which the skeleton was reached.
    void draftClips(const std::string& name, const Skeleton& skeleton, float scale) {
        for (const SkeletalAnimation& animation : skeleton.animations) {
            if (clipNames_.insert(animation.name).second) drafts_.push_back(draftOf(animation, scale));
        }
        for (const SkeletonLink& link : skeleton.links) {
            if (!visited_.insert(link.skeleton).second) continue;
            if (const std::optional<Skeleton> linked = loadSkeleton_(link.skeleton)) {
                draftClips(link.skeleton, *linked, link.scale);
            } else {
                context_.diagnostics.warning(
                    "ref/missing-skeleton", meshFile_,
                    fmt::format("skeleton '{}' borrows animations from '{}', which was not found", name,
                                link.skeleton));
            }
        }
    }

    ClipDraft draftOf(const SkeletalAnimation& animation, float scale) {
        std::vector<pack::TransformTrack> tracks;
        for (const BoneTrack& track : animation.tracks) {
            const std::optional<uint16_t> bone = cooked_.boneOf(track.bone);
            if (!bone || track.keys.empty()) continue;
            std::vector<TimedTransform> keys;
            keys.reserve(track.keys.size());
            for (const BoneKey& key : track.keys) {
                keys.push_back(
                    {key.time, {key.translation * scale, key.rotation, glm::mix(Vec3(1), key.scale, scale)}});
            }
            tracks.push_back(addTrackKeys(context_.writer, *bone, std::move(keys)));
        }
        std::ranges::stable_sort(tracks, {}, &pack::TransformTrack::bone);
        return {animation.name, animation.base, {.length = animation.length, .tracks = context_.writer.addAll(tracks)}};
    }

    CookContext& context_;
    const SkeletonLoader& loadSkeleton_;
    const Place& meshFile_;
    CookedSkeleton cooked_;
    std::vector<ClipDraft> drafts_;
    std::set<std::string> clipNames_;
    std::set<std::string> visited_;
};

}  // namespace

CookedSkeleton cookSkeleton(CookContext& context, const std::string& name, const Skeleton& skeleton,
                            const SkeletonLoader& loadSkeleton, const Place& meshFile) {
    return SkeletonCook(context, loadSkeleton, meshFile).run(name, skeleton);
}

}  // namespace ogrecook
