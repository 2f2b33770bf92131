#include <fmt/core.h>

#include <utility>

#include "converters/diff/pack_content.h"
#include "formats/base/hash.h"
#include "formats/pack/overlay.h"
#include "formats/pack/particles.h"
#include "formats/pack/worlds.h"

namespace ogrecook {

void PackContent::addClip(Content& parent, pack::Index index, pack::Range<pack::Bone> bones) const {
    pack::Clip clip = pack_.at<pack::Clip>(index);
    Content& content = parent.addNamed("clip", pack_.text(std::exchange(clip.name, {})));
    content.addValue("length", std::exchange(clip.length, 0));
    content.add("base clip", nameOf<pack::Clip>(std::exchange(clip.baseClip, 0)));
    for (const pack::TransformTrack& track : pack_[std::exchange(clip.tracks, {})]) {
        Content& keys = content.addNamed("track", bones.count > 0 ? nameOf<pack::Bone>(bones.first + track.bone) : "");
        keys.addValues("times", pack_[track.times]);
        keys.addEach("translations", pack_[track.keys], &pack::Transform::position);
        keys.addEach("rotations", pack_[track.keys], &pack::Transform::rotation);
        keys.addEach("scales", pack_[track.keys], &pack::Transform::scale);
    }
    for (const pack::ShapeTrack& track : pack_[std::exchange(clip.shapeTracks, {})]) {
        Content& keys = content.add(track.morphs ? "morph track" : "pose track");
        keys.addValues("times", pack_[track.times]);
        for (const pack::Array<pack::ShapeShare> key : pack_[track.keys]) {
            for (const pack::ShapeShare& each : pack_[key]) {
                keys.addValue("share", each.share).text = fmt::format("shape {}", each.shape);
            }
        }
    }
    addRecord(content, "settings", clip);
}

void PackContent::addPlaybacks(Content& content, pack::Array<pack::Playback> playbacks) const {
    for (pack::Playback playback : pack_[playbacks]) {
        const pack::Index clip = std::exchange(playback.clip, 0);
        addRecord(content.addNamed("playing", nameOf<pack::Clip>(clip)), "settings", playback);
    }
}

void PackContent::addAnimation() {
    const auto addClips = [&](Content& parent, pack::Range<pack::Clip> clips, pack::Range<pack::Bone> bones) {
        for (size_t index = 0; index < pack_[clips].size(); ++index) addClip(parent, clips.first + index, bones);
    };
    for (const pack::Skeleton& skeleton : pack_.all<pack::Skeleton>()) {
        Content& content = root_.addNamed("skeleton", pack_.text(skeleton.name));
        content.add("blend mode", skeleton.cumulative ? "cumulative" : "average");
        for (const pack::Bone& bone : pack_[skeleton.bones]) {
            Content& child = content.addNamed("bone", pack_.text(bone.name));
            child.add("parent",
                      bone.parent == pack::kNone ? "" : nameOf<pack::Bone>(skeleton.bones.first + bone.parent));
            addTransform(child, bone.rest);
        }
        addClips(content, skeleton.clips, skeleton.bones);
    }
    for (const pack::Rig& rig : pack_.all<pack::Rig>()) {
        Content& content = root_.addNamed("rig of", nameOf<pack::Mesh>(rig.mesh));
        content.add("skeleton", nameOf<pack::Skeleton>(rig.skeleton));
        addClips(content, rig.shapeClips, {});
    }
    size_t number = 0;
    for (const pack::Shape& shape : pack_.all<pack::Shape>()) {
        Content& content = root_.add(fmt::format("shape {}", number++));
        content.add("vertices", contentDigest(asBytes(pack_[shape.vertices])));
        content.addValues("positions", pack_[shape.positions]);
        content.addValues("normals", pack_[shape.normals]);
    }
    for (const pack::EntityMotion& motion : pack_.all<pack::EntityMotion>()) {
        addPlaybacks(root_.addNamed("motion of entity", nameOf<pack::Entity>(motion.entity)), motion.playbacks);
    }
    for (const pack::NodeMotion& motion : pack_.all<pack::NodeMotion>()) {
        Content& content = root_.addNamed("motion of node", nameOf<pack::Node>(motion.node));
        addPlaybacks(content, motion.playbacks);
        for (const pack::Playback& playback : pack_[motion.playbacks]) addClip(content, playback.clip, {});
    }
    for (const pack::Attachment& each : pack_.all<pack::Attachment>()) {
        root_.addNamed("attachment of", nameOf<pack::Node>(each.node)).text =
            fmt::format("bone {} of {}", each.bone, nameOf<pack::Entity>(each.entity));
    }
}

void PackContent::addParticles() {
    const auto addStyled = [&](std::string_view kind, auto& record) -> Content& {
        Content& content = root_.addNamed(kind, pack_.text(std::exchange(record.name, {})));
        content.add("material", nameOf<pack::Material>(std::exchange(record.style.material, 0)));
        addRecord(content, "style", std::exchange(record.style, {}));
        return content;
    };
    for (pack::BillboardSet set : pack_.all<pack::BillboardSet>()) {
        Content& content = addStyled("billboard set", set);
        content.add("node", nameOf<pack::Node>(set.node));
        addWords(content, "billboards", asBytes(pack_[set.billboards]));
    }
    for (pack::ParticleSystem system : pack_.all<pack::ParticleSystem>()) {
        Content& content = addStyled("particle system", system);
        for (const pack::Emitter& emitter : pack_[std::exchange(system.emitters, {})])
            addRecord(content, "emitter", emitter);
        for (const pack::Affector& stored : pack_[std::exchange(system.affectors, {})]) {
            const pack::AnyAffector affector = pack::loadAffector(pack_, stored);
            const std::string label = fmt::format("affector of kind {}", stored.kind);
            if (const auto* gradient = std::get_if<pack::Gradient>(&affector)) {
                addWords(content, label, asBytes(pack_[gradient->stops]));
            } else {
                std::visit([&](const auto& each) { addRecord(content, label, each); }, affector);
            }
        }
        addRecord(content, "settings", system);
    }
    for (const pack::Effect& effect : pack_.all<pack::Effect>()) {
        Content& content = root_.addNamed("effect", pack_.text(effect.name));
        content.add("node", nameOf<pack::Node>(effect.node));
        content.add("system", nameOf<pack::ParticleSystem>(effect.system));
        content.add("seed", std::to_string(effect.seed));
        content.addValue("warm-up", effect.warmUp);
    }
}

void PackContent::addOverlays() {
    for (pack::Overlay overlay : pack_.all<pack::Overlay>()) {
        Content& content = root_.addNamed("overlay", pack_.text(std::exchange(overlay.name, {})));
        for (const pack::OverlayModel& model : pack_[std::exchange(overlay.models, {})]) {
            Content& child = content.addNamed("model", nameOf<pack::Mesh>(model.mesh));
            child.add("materials", namesOf<pack::Material>(model.materials));
            addTransform(child, model.transform);
        }
        for (const pack::OverlayBatch& batch : pack_[std::exchange(overlay.batches, {})]) {
            Content& child = content.addNamed("quads of", nameOf<pack::Material>(batch.material));
            child.add("digest", contentDigest(asBytes(pack_[batch.quads])));
            child.addValues("tiling", pack_[batch.tiling]);
        }
        addRecord(content, "settings", overlay);
    }
}

void PackContent::addWorlds() {
    for (const pack::Map& map : pack_.all<pack::Map>()) {
        Content& content = root_.addNamed("map", pack_.text(map.name));
        content.add("entities", contentDigest(asBytes(pack_[map.entities])));
        content.add("visibility", contentDigest(pack_[map.visibility]));
        addWords(content, "nodes", asBytes(pack_[map.nodes]));
        addWords(content, "leaves", asBytes(pack_[map.leaves]));
        addWords(content, "surfaces of leaves", asBytes(pack_[map.leafSurfaces]));
        addWords(content, "surfaces", asBytes(pack_[map.surfaces]));
        addWords(content, "fogs", asBytes(pack_[map.fogs]));
        for (const pack::MapBatch& batch : pack_[map.batches]) {
            const auto& submesh = pack_.at<pack::Submesh>(batch.submesh);
            Content& child = content.addNamed("batch of", nameOf<pack::Material>(submesh.material));
            addSubmeshes(child, {batch.submesh, 1});
            addRecord(child, "fog and sky", std::array{batch.fog, batch.sky});
        }
        for (const pack::MapSky& sky : pack_[map.skies]) {
            Content& child = content.addValue("sky", sky.cloudHeight);
            for (const pack::Index face : sky.box) child.add("face", nameOf<pack::Material>(face));
        }
    }
    for (pack::Terrain terrain : pack_.all<pack::Terrain>()) {
        Content& content = root_.addNamed("terrain", pack_.text(std::exchange(terrain.name, {})));
        content.add("material", nameOf<pack::Material>(std::exchange(terrain.material, 0)));
        std::vector<float>& heights = content.add("heights").numbers;
        for (const uint16_t step : pack_[std::exchange(terrain.heights, {})]) {
            heights.push_back(terrain.baseHeight + step * terrain.scale.y);
        }
        terrain.quadtree = {};
        terrain.errors = {};
        addRecord(content, "settings", terrain);
    }
}

}  // namespace ogrecook
