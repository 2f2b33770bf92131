// Poses, and morph and pose animations, both ways.

#include <algorithm>
#include <atomic>

#include "formats/mesh/mesh_rules.h"
#include "formats/ogre_xml/xml_parts.h"

namespace ogrecook {
namespace {

uint16_t readTarget(XmlElement element, const Mesh& mesh) {
    const std::string_view kind = element.text("target");
    if (kind != "mesh" && kind != "submesh") element.failValue("target", "mesh or submesh");
    const auto target = static_cast<uint16_t>(kind == "mesh" ? 0 : 1 + element.whole("index", kMostSubMeshes - 1));
    if (mesh.targetVertices(target) == nullptr) element.fail("mesh/no-vertices", missingTarget(target));
    return target;
}

void writeTarget(XmlWriter& out, uint16_t target) {
    out.attribute("target", target == 0 ? "mesh" : "submesh");
    if (target > 0) out.attribute("index", target - 1);
}

MorphKey readMorphKeyXml(XmlElement keyframe, uint32_t vertexCount) {
    keyframe.allowChildren({"position", "normal"});
    MorphKey key{.time = keyframe.real("time")};
    for (const XmlElement child : keyframe)
        (child.is("position") ? key.positions : key.normals).push_back(child.vector());
    if (key.positions.size() != vertexCount || (!key.normals.empty() && key.normals.size() != vertexCount)) {
        keyframe.fail("mesh/bad-animation", fmt::format("this key has {} positions and {} normals for {} vertices",
                                                        key.positions.size(), key.normals.size(), vertexCount));
    }
    return key;
}

PoseKey readPoseKeyXml(XmlElement keyframe, size_t poseCount) {
    keyframe.allowChildren({"poseref"});
    PoseKey key{.time = keyframe.real("time")};
    for (const XmlElement reference : keyframe) {
        const uint32_t pose = readIndex(reference, "poseindex", std::min<size_t>(poseCount, UINT16_MAX), "pose");
        key.influences.push_back({static_cast<uint16_t>(pose), reference.real("influence", 1)});
    }
    return key;
}

template <class Key, class Read>
std::vector<Key> readKeyframes(XmlElement track, const Read& read) {
    return XmlWindows(track.child("keyframes")).collect<Key>([&](XmlElement keyframe, std::vector<Key>& keys) {
        if (!keyframe.is("keyframe")) keyframe.failUnknown({"keyframe"});
        keys.push_back(read(keyframe));
    });
}

VertexTrack readVertexTrackXml(XmlElement element, const Mesh& mesh) {
    element.allowChildren({"keyframes"});
    VertexTrack track{.target = readTarget(element, mesh)};
    if (element.text("type") == "morph") {
        const uint32_t vertexCount = mesh.targetVertices(track.target)->count;
        track.morphKeys =
            readKeyframes<MorphKey>(element, [&](XmlElement key) { return readMorphKeyXml(key, vertexCount); });
    } else if (element.text("type") == "pose") {
        track.kind = VertexTrack::Kind::Pose;
        track.poseKeys =
            readKeyframes<PoseKey>(element, [&](XmlElement key) { return readPoseKeyXml(key, mesh.poses.size()); });
    } else {
        element.failValue("type", "morph or pose");
    }
    sortKeys(track);
    return track;
}

void writePoseXml(XmlWriter& out, const Pose& pose) {
    writeTarget(out.begin("pose"), pose.target);
    writeName(out, "name", pose.name);
    out.children(pose.offsets.size(), kXmlGrain, [&](XmlWriter& writer, size_t index) {
        const auto& [vertex, position, normal] = pose.offsets[index];
        writer.begin("poseoffset").attribute("index", vertex).vector(position);
        if (pose.hasNormals) writer.attribute("nx", normal.x).attribute("ny", normal.y).attribute("nz", normal.z);
        writer.end();
    });
    out.end();
}

void writeVertexTrackXml(XmlWriter& out, const VertexTrack& track) {
    writeTarget(out.begin("track"), track.target);
    out.attribute("type", track.kind == VertexTrack::Kind::Morph ? "morph" : "pose").begin("keyframes");
    for (const MorphKey& key : track.morphKeys) {
        out.begin("keyframe").attribute("time", key.time);
        out.children(key.positions.size(), kXmlGrain, [&](XmlWriter& writer, size_t vertex) {
            writer.begin("position").vector(key.positions[vertex]).end();
            if (!key.normals.empty()) writer.begin("normal").vector(key.normals[vertex]).end();
        });
        out.end();
    }
    for (const PoseKey& key : track.poseKeys) {
        out.begin("keyframe").attribute("time", key.time);
        for (const PoseInfluence& each : key.influences) {
            out.begin("poseref").attribute("poseindex", each.pose).attribute("influence", each.influence).end();
        }
        out.end();
    }
    out.end();
    out.end();
}

}  // namespace

void readPosesXml(XmlElement poses, Mesh& mesh) {
    poses.allowChildren({"pose"});
    for (const XmlElement element : poses) {
        Pose pose{readOptionalName(element, "name"), readTarget(element, mesh)};
        const uint32_t vertexCount = mesh.targetVertices(pose.target)->count;
        std::atomic<bool> hasNormals = false;
        pose.offsets = XmlWindows(element).collect<PoseOffset>([&](XmlElement offset, auto& offsets) {
            if (!offset.is("poseoffset")) offset.failUnknown({"poseoffset"});
            offsets.push_back({readIndex(offset, "index", vertexCount, "vertex"), offset.vector()});
            if (!offset.find("nx")) return;
            offsets.back().normal = {offset.real("nx"), offset.real("ny"), offset.real("nz")};
            hasNormals.store(true, std::memory_order_relaxed);
        });
        pose.hasNormals = hasNormals;
        mesh.poses.push_back(std::move(pose));
    }
}

void readVertexAnimationsXml(XmlElement animations, Mesh& mesh) {
    animations.allowChildren({"animation"});
    for (const XmlElement element : animations) {
        element.allowChildren({"baseinfo", "tracks"});
        VertexAnimation animation{readName(element, "name"), element.real("length"), readBaseInfo(element)};
        if (const XmlElement tracks = element.child("tracks")) {
            tracks.allowChildren({"track"});
            for (const XmlElement track : tracks) animation.tracks.push_back(readVertexTrackXml(track, mesh));
        }
        mesh.animations.push_back(std::move(animation));
    }
    if (const std::string problem = animationProblem(mesh); !problem.empty())
        animations.fail("mesh/bad-animation", problem);
}

void writeVertexAnimationXml(XmlWriter& out, const Mesh& mesh) {
    if (!mesh.poses.empty()) {
        out.begin("poses");
        for (const Pose& pose : mesh.poses) writePoseXml(out, pose);
        out.end();
    }
    if (mesh.animations.empty()) return;
    out.begin("animations");
    for (const VertexAnimation& animation : mesh.animations) {
        writeName(out.begin("animation"), "name", animation.name);
        writeBaseInfo(out.attribute("length", animation.length), animation.base);
        out.begin("tracks");
        for (const VertexTrack& track : animation.tracks) writeVertexTrackXml(out, track);
        out.end();
        out.end();
    }
    out.end();
}

}  // namespace ogrecook
