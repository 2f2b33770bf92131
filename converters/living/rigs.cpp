#include "converters/living/rigs.h"

#include "converters/geometry/weights.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

pack::Array<pack::VertexBones> addVertexBones(CookContext& context, const CookedMesh& mesh, const VertexData& vertices,
                                              const CookedSkeleton& skeleton) {
    std::span<const BoneWeight> weights = vertices.weights;
    const auto hasBone = [&](const BoneWeight& each) { return skeleton.boneOf(each.bone).has_value(); };
    std::vector<BoneWeight> withBones;
    if (!std::ranges::all_of(weights, hasBone)) {
        std::ranges::copy_if(weights, std::back_inserter(withBones), hasBone);
        context.diagnostics.warning("ref/missing-bone", {mesh.file},
                                    fmt::format("left out {} of bones that the skeleton lacks",
                                                counted(weights.size() - withBones.size(), "weight")));
        weights = withBones;
    }
    if (weights.empty()) return {};

    const auto bones = context.writer.reserve<pack::VertexBones, pack::Heap::Data>(vertices.count);
    forEachLimitedVertex(weights, vertices.count, pack::kBonesPerVertex,
                         [&](uint32_t vertex, std::span<const BoneWeight> own) {
                             for (size_t slot = 0; slot < own.size(); ++slot) {
                                 bones.values[vertex].bones[slot] = skeleton.boneOf(own[slot].bone).value();
                                 bones.values[vertex].weights[slot] = own[slot].weight;
                             }
                         });
    return bones.run;
}

// Turns a mesh's poses and vertex animations into shapes and clips.
class ShapeCook {
public:
    ShapeCook(pack::Writer& writer, const CookedMesh& cooked) : writer_(writer), mesh_(*cooked.model.mesh) {
        pack::Index index = cooked.firstVertexSet;
        for (const VertexData* vertices : mesh_.vertexSets()) indexOfSet_[vertices] = index++;
    }

    std::vector<ClipDraft> run() {
        for (const Pose& pose : mesh_.poses) poseShapes_.push_back(addPose(pose));
        std::vector<ClipDraft> drafts;
        for (const VertexAnimation& animation : mesh_.animations) {
            std::vector<pack::ShapeTrack> tracks;
            for (const VertexTrack& track : animation.tracks) {
                if (track.morphKeys.empty() && track.poseKeys.empty()) continue;
                tracks.push_back(addTrack(track.target, track.kind == VertexTrack::Kind::Morph, keysOf(track)));
            }
            drafts.push_back(
                {animation.name, animation.base, {.length = animation.length, .shapeTracks = writer_.addAll(tracks)}});
        }
        draftStillPoses(drafts);
        return drafts;
    }

    const std::set<pack::Index>& movedSets() const { return movedSets_; }

private:
    struct Key {
        float time = 0;
        std::vector<pack::ShapeShare> shares;
    };

    pack::Index addPose(const Pose& pose) {
        std::vector<pack::Index> vertices;
        std::vector<Vec3> offsets;
        std::vector<Vec3> normals;
        for (const PoseOffset& offset : pose.offsets) {
            vertices.push_back(offset.vertex);
            offsets.push_back(offset.position);
            if (pose.hasNormals) normals.push_back(offset.normal);
        }
        return writer_.add(
            pack::Shape{writer_.addArray(vertices), writer_.addArray(offsets), writer_.addArray(normals)});
    }

    std::vector<Key> keysOf(const VertexTrack& track) {
        std::vector<Key> keys;
        for (const MorphKey& key : track.morphKeys) {
            const pack::Shape shape{{}, writer_.addArray(key.positions), writer_.addArray(key.normals)};
            keys.push_back({key.time, {{writer_.add(shape), 1}}});
        }
        for (const PoseKey& key : track.poseKeys) {
            keys.push_back({key.time, {}});
            for (const auto& [pose, influence] : key.influences) {
                if (mesh_.poses.at(pose).target == track.target)
                    keys.back().shares.push_back({poseShapes_[pose], influence});
            }
        }
        std::ranges::stable_sort(keys, {}, &Key::time);
        return keys;
    }

    pack::ShapeTrack addTrack(uint16_t target, bool morphs, std::span<const Key> keys) {
        const pack::Index vertexSet = indexOfSet_.at(mesh_.targetVertices(target));
        movedSets_.insert(vertexSet);
        std::vector<float> times;
        std::vector<pack::Array<pack::ShapeShare>> shares;
        for (const Key& key : keys) {
            times.push_back(key.time);
            shares.push_back(writer_.addArray(key.shares));
        }
        return {vertexSet, morphs, writer_.addArray(times), writer_.addArray(shares)};
    }

    // A pose can be asked for by name, as a clip that holds it still. Poses of one name go together.
    void draftStillPoses(std::vector<ClipDraft>& drafts) {
        std::set<std::string_view> clipNames;
        for (const VertexAnimation& animation : mesh_.animations) clipNames.insert(animation.name);
        std::map<std::string, std::vector<pack::ShapeTrack>> tracksByName;
        for (size_t index = 0; index < mesh_.poses.size(); ++index) {
            const Pose& pose = mesh_.poses[index];
            if (pose.name.empty() || clipNames.contains(pose.name)) continue;
            const Key key{0, {{poseShapes_[index], 1}}};
            tracksByName[pose.name].push_back(addTrack(pose.target, false, {&key, 1}));
        }
        for (const auto& [name, tracks] : tracksByName)
            drafts.push_back({name, {}, {.shapeTracks = writer_.addAll(tracks)}});
    }

    pack::Writer& writer_;
    const Mesh& mesh_;
    std::map<const VertexData*, pack::Index> indexOfSet_;
    std::vector<pack::Index> poseShapes_;
    std::set<pack::Index> movedSets_;
};

}  // namespace

const CookedRig& RigTable::of(const CookedMesh& mesh) {
    const auto [entry, isNew] = rigs_.try_emplace(mesh.index);
    CookedRig& rig = entry->second;
    if (!isNew) return rig;

    rig.skeleton = skeletonOf(mesh);
    rig.lacksSkeleton = !rig.skeleton && !mesh.model.mesh->skeleton.empty();
    ShapeCook shapes(context_.writer, mesh);
    rig.shapeClips = addClips(context_, shapes.run());
    if (!rig.skeleton && rig.shapeClips.names.empty()) return rig;

    std::vector<pack::Skin> skins;
    const auto addSkins = [&](const CookedMesh& level) {
        pack::Index vertexSet = level.firstVertexSet;
        for (const VertexData* vertices : level.model.mesh->vertexSets()) {
            pack::Skin skin{vertexSet++};
            if (rig.skeleton) skin.bones = addVertexBones(context_, level, *vertices, *rig.skeleton);
            if (!skin.bones.empty() || shapes.movedSets().contains(skin.vertexSet)) skins.push_back(skin);
        }
    };
    addSkins(mesh);
    for (const auto& [place, level] : mesh.manualLevels) addSkins(*level);
    context_.writer.add(pack::Rig{mesh.index, rig.skeleton ? rig.skeleton->index : pack::kNone,
                                  context_.writer.addAll(skins), rig.shapeClips.range});
    return rig;
}

const CookedSkeleton* RigTable::skeletonOf(const CookedMesh& mesh) {
    const std::string& name = mesh.model.mesh->skeleton;
    if (name.empty()) return nullptr;
    const std::string& key = mesh.model.skeleton ? mesh.file : name;
    if (const auto found = skeletons_.find(key); found != skeletons_.end()) return &found->second;

    const std::optional<Skeleton> skeleton = mesh.model.skeleton ? mesh.model.skeleton : loadSkeleton_(name);
    if (!skeleton) {
        context_.diagnostics.warning(
            "ref/missing-skeleton", {mesh.file},
            fmt::format("the skeleton '{}' was not found, so the mesh stays in its rest pose", name),
            "add its folder or archive with -I");
        return nullptr;
    }
    return &(skeletons_[key] = cookSkeleton(context_, name, *skeleton, loadSkeleton_, {mesh.file}));
}

}  // namespace ogrecook
