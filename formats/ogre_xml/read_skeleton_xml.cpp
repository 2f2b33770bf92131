#include <cmath>

#include "formats/base/parallel.h"
#include "formats/ogre_xml/xml_parts.h"
#include "formats/skeleton/skeleton_builder.h"

namespace ogrecook {
namespace {

// The axis is taken as it stands, unit or not, as OGRE takes it.
Quat readRotation(XmlElement rotation) {
    if (!rotation.child("axis")) rotation.allowChildren({"axis"});
    const double half = rotation.real("angle") / 2.0;
    const double length = rotation.real("length", 1);
    const Vec3 axis = rotation.requiredChild("axis").vector();
    const double sine = std::sin(half) * length;
    return {static_cast<float>(std::cos(half) * length), static_cast<float>(axis.x * sine),
            static_cast<float>(axis.y * sine), static_cast<float>(axis.z * sine)};
}

Vec3 readScale(XmlElement scale) {
    if (scale.find("factor")) return Vec3(scale.real("factor"));
    return {scale.real("x", 1), scale.real("y", 1), scale.real("z", 1)};
}

Bone readBoneXml(XmlElement element, size_t bonesBefore) {
    element.allowSingleChildren({"position", "rotation", "scale"});
    Bone bone{readName(element, "name"),
              static_cast<uint16_t>(element.find("id") ? element.whole("id", UINT16_MAX) : bonesBefore)};
    if (const XmlElement position = element.child("position")) bone.position = position.vector();
    if (const XmlElement rotation = element.child("rotation")) bone.orientation = readRotation(rotation);
    if (const XmlElement scale = element.child("scale")) bone.scale = readScale(scale);
    return bone;
}

void readBoneKey(XmlElement keyframe, std::vector<BoneKey>& keys) {
    if (!keyframe.is("keyframe")) keyframe.failUnknown({"keyframe"});
    BoneKey key{.time = keyframe.real("time")};
    for (const XmlElement child : keyframe) {
        if (child.is("translate")) {
            key.translation = child.vector();
        } else if (child.is("rotate")) {
            key.rotation = readRotation(child);
        } else if (child.is("scale")) {
            key.scale = readScale(child);
        } else {
            child.failUnknown({"translate", "rotate", "scale"});
        }
    }
    keys.push_back(key);
}

class SkeletonXmlReader {
public:
    Skeleton read(XmlElement root) {
        root.allowSingleChildren({"bones", "bonehierarchy", "animations", "animationlinks"});
        const std::string_view blendMode = root.text("blendmode", "average");
        if (blendMode != "average" && blendMode != "cumulative") root.failValue("blendmode", "average or cumulative");
        if (blendMode == "cumulative") builder_.skeleton.blendMode = SkeletonBlendMode::Cumulative;

        each(root.requiredChild("bones"), "bone",
             [&](XmlElement bone) { builder_.addBone(readBoneXml(bone, builder_.skeleton.bones.size())); });
        each(root.child("bonehierarchy"), "boneparent", [&](XmlElement link) {
            const uint16_t child = builder_.handleOf(readName(link, "bone"));
            builder_.setParent(child, builder_.handleOf(readName(link, "parent")));
        });
        each(root.child("animations"), "animation", [&](XmlElement animation) { readAnimation(animation); });
        each(root.child("animationlinks"), "animationlink", [&](XmlElement link) {
            builder_.skeleton.links.push_back({readName(link, "skeletonName"), link.real("scale", 1)});
        });
        readKeys();
        return builder_.finish();
    }

private:
    void each(XmlElement list, std::string_view name, const std::function<void(XmlElement)>& read) {
        if (!list) return;
        list.allowChildren({name});
        for (const XmlElement element : list) {
            current_ = element;
            read(element);
        }
    }

    void readAnimation(XmlElement element) {
        element.allowSingleChildren({"baseinfo", "tracks"});
        builder_.addAnimation(readName(element, "name"), element.real("length")).base = readBaseInfo(element);
        each(element.child("tracks"), "track", [&](XmlElement track) {
            track.allowSingleChildren({"keyframes"});
            builder_.addTrack(builder_.handleOf(readName(track, "bone")));
            keyLists_.push_back(track.child("keyframes"));
        });
    }

    // Tracks are many and short, so they are the unit of parallel work.
    void readKeys() {
        std::vector<BoneTrack*> tracks;
        for (SkeletalAnimation& animation : builder_.skeleton.animations) {
            for (BoneTrack& track : animation.tracks) tracks.push_back(&track);
        }
        parallelFor(tracks.size(),
                    [&](size_t i) { tracks[i]->keys = XmlWindows(keyLists_[i]).collect<BoneKey>(readBoneKey); });
    }

    XmlElement current_;
    SkeletonBuilder builder_{[this] { return current_.place(); }};
    std::vector<XmlElement> keyLists_;  // one a track
};

}  // namespace

Skeleton readSkeletonXml(XmlElement root) { return SkeletonXmlReader().read(root); }

}  // namespace ogrecook
