#include <cmath>
#include <map>

#include "formats/ogre_xml/xml_parts.h"

namespace ogrecook {
namespace {

// The angle runs from 0 to 2 pi, which keeps the quaternion's sign. The arc tangent stays precise for small
// rotations, where OGRE's arc cosine loses half the digits.
void writeRotation(XmlWriter& out, std::string_view name, const Quat& rotation) {
    const double x = rotation.x;
    const double y = rotation.y;
    const double z = rotation.z;
    const double w = rotation.w;
    const double sine = std::sqrt(x * x + y * y + z * z);
    const double length = std::sqrt(sine * sine + w * w);
    out.begin(name).attribute("angle", static_cast<float>(2 * std::atan2(sine, w)));
    constexpr double kRoundingOfUnitLength = 3e-7;
    if (std::abs(length - 1) > kRoundingOfUnitLength) out.attribute("length", static_cast<float>(length));
    out.begin("axis").vector(sine > 0 ? Vec3(x / sine, y / sine, z / sine) : Vec3(1, 0, 0)).end();
    out.end();
}

void writeScale(XmlWriter& out, const Vec3& scale) {
    if (scale != Vec3(1)) out.begin("scale").vector(scale).end();
}

void writeBoneKey(XmlWriter& out, const BoneKey& key) {
    out.begin("keyframe").attribute("time", key.time);
    out.begin("translate").vector(key.translation).end();
    writeRotation(out, "rotate", key.rotation);
    writeScale(out, key.scale);
    out.end();
}

using BoneNames = std::map<uint16_t, std::string_view>;

void writeBonesXml(XmlWriter& out, const Skeleton& skeleton, const BoneNames& names) {
    out.begin("bones");
    for (const Bone& bone : skeleton.bones) {
        writeName(out.begin("bone").attribute("id", bone.handle), "name", bone.name);
        out.begin("position").vector(bone.position).end();
        writeRotation(out, "rotation", bone.orientation);
        writeScale(out, bone.scale);
        out.end();
    }
    out.end();
    out.begin("bonehierarchy");
    for (const Bone& bone : skeleton.bones) {
        if (!bone.parent) continue;
        writeName(out.begin("boneparent"), "bone", bone.name);
        writeName(out, "parent", names.at(*bone.parent));
        out.end();
    }
    out.end();
}

void writeSkeletalAnimationXml(XmlWriter& out, const SkeletalAnimation& animation, const BoneNames& names) {
    writeName(out.begin("animation"), "name", animation.name);
    writeBaseInfo(out.attribute("length", animation.length), animation.base);
    size_t keyCount = 1;
    for (const BoneTrack& track : animation.tracks) keyCount += track.keys.size();
    const size_t tracksToATask = 1 + animation.tracks.size() * kXmlGrain / keyCount;
    out.begin("tracks").children(animation.tracks.size(), tracksToATask, [&](XmlWriter& writer, size_t index) {
        const BoneTrack& track = animation.tracks[index];
        writeName(writer.begin("track"), "bone", names.at(track.bone));
        writer.begin("keyframes");
        writer.children(track.keys.size(), kXmlGrain,
                        [&](XmlWriter& inner, size_t key) { writeBoneKey(inner, track.keys[key]); });
        writer.end();
        writer.end();
    });
    out.end();
    out.end();
}

}  // namespace

void writeSkeletonXml(const Skeleton& skeleton, ByteSink& sink) {
    BoneNames names;
    for (const Bone& bone : skeleton.bones) names[bone.handle] = bone.name;
    XmlWriter out(sink);
    out.begin("skeleton")
        .attribute("blendmode", skeleton.blendMode == SkeletonBlendMode::Cumulative ? "cumulative" : "average");
    writeBonesXml(out, skeleton, names);
    out.begin("animations");
    for (const SkeletalAnimation& animation : skeleton.animations) writeSkeletalAnimationXml(out, animation, names);
    out.end();
    if (!skeleton.links.empty()) {
        out.begin("animationlinks");
        for (const SkeletonLink& link : skeleton.links) {
            writeName(out.begin("animationlink"), "skeletonName", link.skeleton);
            out.attribute("scale", link.scale).end();
        }
        out.end();
    }
    out.end();
    out.flush();
}

}  // namespace ogrecook
