#include "formats/scene/scene_file.h"

#include <array>
#include <glm/gtc/quaternion.hpp>

#include "formats/scene/attachments.h"

namespace ogrecook::scene {
namespace {

Target readTarget(XmlElement element, std::string_view node, std::string_view pointElement) {
    constexpr std::array kSpaces{Space::Parent, Space::Local, Space::World};
    return {std::string(node), readVector(element.child(pointElement), Vec3(0)),
            kSpaces[readChoice(element, "relativeTo", {"parent", "local", "world"})],
            readDirection(element.child("localDirection"), {0, 0, -1}), element.place()};
}

Fog readFog(XmlElement element) {
    // OGRE also takes the numbers of its own enumeration.
    constexpr std::array kModes{FogMode::None, FogMode::Exponential, FogMode::ExponentialSquared, FogMode::Linear};
    Fog fog;
    fog.mode =
        kModes[readChoice(element, "mode", {"none", "exp", "exp2", "linear", "0", "1", "2", "3"}) % kModes.size()];
    fog.colour = readColour(childAmong(element, {"colour", "colourDiffuse"}), Vec4(1));
    fog.density = realAmong(element, {"density", "expDensity"}, fog.density);
    fog.start = realAmong(element, {"start", "linearStart"}, fog.start);
    fog.end = realAmong(element, {"end", "linearEnd"}, fog.end);
    return fog;
}

Sky readSky(XmlElement element, Sky::Shape shape) {
    Sky sky;
    sky.shape = shape;
    sky.material = element.text("material");
    sky.drawFirst = element.flag("drawFirst", true);
    sky.rotation = readRotation(element.child("rotation"));
    sky.place = element.place();
    if (shape == Sky::Shape::Plane) {
        sky.normal = {element.real("planeX", 0), element.real("planeY", -1), element.real("planeZ", 0)};
        if (!std::isnormal(glm::length(sky.normal))) element.fail("scene/no-direction", "the sky plane has no normal");
        sky.distance = element.real("planeD", 5000);
        sky.tiling = element.real("tiling", 10);
        sky.scale = element.real("scale", sky.scale);
        sky.bow = element.real("bow", sky.bow);
    } else {
        sky.distance = element.real("distance", shape == Sky::Shape::Box ? 5000 : 4000);
        if (sky.distance <= 0) element.failValue("distance", "a distance above 0");
        sky.tiling = element.real("tiling", 8);
        sky.curvature = element.real("curvature", sky.curvature);
    }
    return sky;
}

class SceneReader {
public:
    explicit SceneReader(Diagnostics& diagnostics) : checker_(diagnostics) {}

    Scene read(XmlElement root) {
        if (root.name() != "scene")
            root.fail("scene/not-a-scene", fmt::format("the root element is <{}>, not <scene>", root.name()));
        checker_.expectChildren(root, {"nodes", "environment", "externals", "userData", "light", "camera"});
        scene_.nodes.emplace_back().place = root.place();
        scene_.properties = readProperties(root);
        for (const XmlElement child : root) {
            if (child.name() == "environment") {
                readEnvironment(child);
            } else if (child.name() == "nodes") {
                checker_.expectChildren(child, {"node", "position", "rotation", "scale"});
                scene_.nodes.front().transform = readTransform(child);
                for (const XmlElement node : child) readContent(node, 0);
            } else {
                readContent(child, 0);
            }
        }
        return std::move(scene_);
    }

private:
    size_t addNode(XmlElement element, size_t parent) {
        Node& node = scene_.nodes.emplace_back();
        node.parent = parent;
        node.transform = readTransform(element);
        node.place = element.place();
        return scene_.nodes.size() - 1;
    }

    // The XML parser bounds the depth of this recursion.
    void readNode(XmlElement element, size_t parent) {
        checker_.expectChildren(
            element, {"position", "rotation", "quaternion", "scale", "lookTarget", "trackTarget", "userData",
                      "animations", "node", "entity", "light", "camera", "particleSystem", "billboardSet", "plane"});
        const size_t index = addNode(element, parent);
        Node& node = scene_.nodes[index];
        node.name = element.text("name", "");
        node.properties = readProperties(element);
        if (const XmlElement look = element.child("lookTarget"))
            node.lookTarget = readTarget(look, look.text("nodeName", ""), "position");
        if (const XmlElement track = element.child("trackTarget"))
            node.trackTarget = readTarget(track, track.text("nodeName"), "offset");
        if (const XmlElement animations = element.child("animations")) {
            for (const XmlElement animation : animations) node.animations.push_back(readAnimation(animation));
        }
        for (const XmlElement child : element) readContent(child, index);
    }

    void readContent(XmlElement element, size_t owner) {
        const std::string_view kind = element.name();
        if (kind == "node") {
            readNode(element, owner);
        } else if (kind == "entity") {
            scene_.nodes[owner].entities.push_back(readEntity(element, checker_));
        } else if (kind == "plane") {
            scene_.nodes[owner].planes.push_back(readPlane(element, checker_));
        } else if (kind == "particleSystem") {
            scene_.nodes[owner].particleSystems.push_back(readParticleSystem(element));
        } else if (kind == "billboardSet") {
            scene_.nodes[owner].billboardSets.push_back(readBillboardSet(element, checker_));
        } else if (kind == "light") {
            holderOf(element, owner).lights.push_back(readLight(element, checker_));
        } else if (kind == "camera") {
            holderOf(element, owner).cameras.push_back(readCamera(element, checker_));
        }
    }

    // In DotScene 1.0, lights and cameras had places of their own. Those become nodes.
    Node& holderOf(XmlElement element, size_t owner) {
        const XmlElement direction = childAmong(element, {"normal", "directionVector"});
        if (!direction && !childAmong(element, {"position", "rotation", "quaternion"})) return scene_.nodes[owner];
        Node& holder = scene_.nodes[addNode(element, owner)];
        if (const Vec3 toward = readVector(direction, Vec3(0)); std::isnormal(glm::length(toward)))
            holder.transform.rotation = Quat(Vec3(0, 0, -1), glm::normalize(toward));
        return holder;
    }

    NodeAnimation readAnimation(XmlElement element) {
        if (element.name() != "animation") element.failUnknown({"animation"});
        NodeAnimation animation;
        animation.name = element.text("name", "");
        animation.length = element.real("length");
        animation.enabled = element.flag("enable", false);
        animation.loops = element.flag("loop", false);
        animation.spline = readChoice(element, "interpolationMode", {"linear", "spline"}) == 1;
        animation.sphericalRotation = readChoice(element, "rotationInterpolationMode", {"linear", "spherical"}) == 1;
        animation.place = element.place();
        for (const XmlElement key : element) {
            if (key.name() != "keyframe") key.failUnknown({"keyframe"});
            checker_.expectChildren(key, {"position", "translation", "rotation", "scale"});
            animation.keyframes.push_back({key.real("time"), readTransform(key)});
        }
        return animation;
    }

    void readEnvironment(XmlElement element) {
        checker_.expectChildren(
            element, {"fog", "skyBox", "skyDome", "skyPlane", "colourAmbient", "colourBackground", "camera"});
        scene_.ambient = readColour(element.child("colourAmbient"), Vec4(0));
        scene_.background = readColour(element.child("colourBackground"), Vec4(0));
        if (const XmlElement fog = element.child("fog")) scene_.fog = readFog(fog);
        if (const XmlElement camera = element.child("camera")) readContent(camera, 0);
        addSky(element.child("skyBox"), Sky::Shape::Box);
        addSky(element.child("skyDome"), Sky::Shape::Dome);
        addSky(element.child("skyPlane"), Sky::Shape::Plane);
    }

    void addSky(XmlElement element, Sky::Shape shape) {
        if (!element) return;
        if (element.flag("active", shape == Sky::Shape::Plane)) {
            scene_.skies.push_back(readSky(element, shape));
        } else if (!element.find("active")) {
            checker_.diagnostics().warning("scene/inactive-sky", element.place(),
                                           fmt::format("<{}> is not drawn, here or in OGRE", element.name()),
                                           "add active=\"true\"");
        }
    }

    Scene scene_;
    ElementChecker checker_;
};

}  // namespace

Scene readScene(const Blob& contents, std::string_view file, Diagnostics& diagnostics) {
    const XmlDocument document(contents, file);
    return SceneReader(diagnostics).read(document.root());
}

}  // namespace ogrecook::scene
