#include "formats/scene/attachments.h"

#include <array>
#include <glm/geometric.hpp>

#include "formats/scene/scene_file.h"

namespace ogrecook::scene {
namespace {

template <class T>
T readAttachment(XmlElement element) {
    T attachment;
    attachment.name = element.text("name", "");
    attachment.visible = element.flag("visible", true);
    attachment.properties = readProperties(element);
    attachment.place = element.place();
    return attachment;
}

uint32_t readCount(XmlElement element, std::string_view attribute, uint32_t least, uint32_t most) {
    if (!element.find(attribute)) return 1;
    const uint32_t count = element.whole(attribute, most);
    if (count < least) element.failValue(attribute, fmt::format("at least {}", least));
    return count;
}

}  // namespace

Entity readEntity(XmlElement element, ElementChecker& checker) {
    checker.expectChildren(element, {"userData", "subentities"});
    auto entity = readAttachment<Entity>(element);
    entity.mesh = element.text("meshFile");
    entity.material = element.text("material", element.text("materialName", ""));
    entity.renderingDistance = element.real("renderingDistance", 0);
    if (const XmlElement list = element.child("subentities")) {
        for (const XmlElement child : list)
            entity.subEntities.push_back(
                {child.whole("index"), std::string(child.text("materialName")), child.place()});
    }
    return entity;
}

Plane readPlane(XmlElement element, ElementChecker& checker) {
    constexpr uint32_t kMostCoordinateSets = 8;
    checker.expectChildren(element, {"normal", "upVector", "userData"});
    auto plane = readAttachment<Plane>(element);
    plane.material = element.text("material", "");
    plane.normal = readDirection(element.requiredChild("normal"), {});
    const bool liesFlat = plane.normal.x == 0 && plane.normal.z == 0;
    plane.up = readDirection(element.child("upVector"), liesFlat ? Vec3(0, 0, -1) : Vec3(0, 1, 0));
    if (!std::isnormal(glm::length(glm::cross(plane.normal, plane.up))))
        element.fail("scene/no-direction", "the plane's <upVector> is parallel to its <normal>");
    plane.distance = element.real("distance", 0);
    plane.size = {element.real("width"), element.real("height")};
    plane.columns = readCount(element, "xSegments", 1, kMaxPlaneVertices);
    plane.rows = readCount(element, "ySegments", 1, kMaxPlaneVertices);
    if (uint64_t{plane.columns + 1} * (plane.rows + 1) > kMaxPlaneVertices)
        element.fail("scene/too-many-segments", fmt::format("a plane has at most {} vertices", kMaxPlaneVertices));
    plane.coordinateSets = readCount(element, "numTexCoordSets", 0, kMostCoordinateSets);
    plane.tiling = {element.real("uTile", 1), element.real("vTile", 1)};
    plane.hasNormals = element.flag("hasNormals", element.flag("normals", false));
    return plane;
}

Light readLight(XmlElement element, ElementChecker& checker) {
    checker.expectChildren(element, {"colourDiffuse", "colourSpecular", "lightRange", "lightAttenuation", "userData",
                                     "position", "normal", "directionVector", "lightSourceSize"});
    constexpr std::array kTypes{LightType::Point, LightType::Point, LightType::Directional,
                                LightType::Spot,  LightType::Spot,  LightType::Point};
    auto light = readAttachment<Light>(element);
    const size_t type = readChoice(element, "type", {"point", "radPoint", "directional", "spot", "spotLight", "rect"});
    light.type = kTypes[type];
    if (type + 1 == kTypes.size())
        checker.diagnostics().warning("scene/approximated", light.place, "a rect light is drawn as a point light");
    light.diffuse = readColour(element.child("colourDiffuse"), Vec4(1));
    light.specular = readColour(element.child("colourSpecular"), Vec4(0));
    if (light.type == LightType::Directional) return light;

    if (const XmlElement cone = element.child("lightRange")) {
        light.outerAngle = readOpeningAngle(cone, "outer", light.outerAngle);
        light.falloff = cone.real("falloff", light.falloff);
    }
    if (const XmlElement fading = element.child("lightAttenuation")) {
        light.range = fading.real("range", light.range);
        const Vec3 terms{fading.real("constant", 0), fading.real("linear", 0),
                         realAmong(fading, {"quadratic", "quadric"}, 0)};
        if (terms != Vec3(0)) light.attenuation = terms;
    }
    return light;
}

Camera readCamera(XmlElement element, ElementChecker& checker) {
    checker.expectChildren(element, {"clipping", "userData", "position", "rotation", "quaternion"});
    auto camera = readAttachment<Camera>(element);
    camera.orthographic = readChoice(element, "projectionType", {"perspective", "orthographic"}) == 1;
    camera.fieldOfView = readOpeningAngle(element, "fov", camera.fieldOfView);
    if (camera.fieldOfView <= 0 || camera.fieldOfView >= kPi)
        element.failValue("fov", "an angle between 0 and 180 degrees");
    if (const Property* height = findProperty(camera.properties, "orthoHeight")) {
        camera.orthographicHeight = height->real();
        if (camera.orthographicHeight <= 0) height->refuse("a height above 0");
    }
    if (const XmlElement clipping = element.child("clipping")) {
        camera.nearClip = realAmong(clipping, {"near", "nearPlaneDist"}, camera.nearClip);
        camera.farClip = realAmong(clipping, {"far", "farPlaneDist"}, 0);
        if (camera.nearClip <= 0 || (camera.farClip != 0 && camera.farClip <= camera.nearClip))
            clipping.fail("scene/bad-clipping", "'near' must be above 0, and 'far' beyond it or 0 for no limit");
    }
    return camera;
}

ParticleSystem readParticleSystem(XmlElement element) {
    auto system = readAttachment<ParticleSystem>(element);
    system.templateName = element.text(element.find("file") && !element.find("template") ? "file" : "template");
    system.material = element.text("material", "");
    return system;
}

BillboardSet readBillboardSet(XmlElement element, ElementChecker& checker) {
    checker.expectChildren(element, {"billboard", "userData"});
    auto set = readAttachment<BillboardSet>(element);
    set.material = element.text("material");
    set.size = {element.real("width", set.size.x), element.real("height", set.size.y)};
    set.type = std::string(element.text("type", set.type));
    set.origin = std::string(element.text("origin", set.origin));
    for (const XmlElement child : element) {
        if (child.name() != "billboard") continue;
        checker.expectChildren(child, {"position", "rotation", "colourDiffuse"});
        const Transform transform = readTransform(child);
        Billboard billboard{
            transform.position, transform.rotation, readColour(child.child("colourDiffuse"), Vec4(1)), {}};
        if (child.find("width") || child.find("height"))
            billboard.size = Vec2(child.real("width", set.size.x), child.real("height", set.size.y));
        set.billboards.push_back(billboard);
    }
    return set;
}

}  // namespace ogrecook::scene
