#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "converters/cook/scene_parts.h"
#include "converters/cook/surface.h"

namespace ogrecook {
namespace {

// The inside of a box about the eye, with or without its floor.
Surface innerWalls(float distance, uint32_t segments, bool withFloor) {
    scene::Plane wall;
    wall.distance = -distance;
    wall.size = Vec2(2 * distance);
    wall.columns = wall.rows = segments;
    Surface walls;
    for (const Vec3& normal :
         {Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, -1, 0), Vec3(0, 1, 0)}) {
        wall.normal = normal;
        wall.up = normal.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -normal.y);
        if (withFloor || normal.y <= 0) walls.append(planeSurface(wall));
    }
    return walls;
}

Surface skyBox(const scene::Sky& sky) {
    Surface box = innerWalls(sky.distance, 1, true);
    for (size_t i = 0; i < box.positions.size(); ++i) {
        // Cube maps are left-handed.
        box.directions.push_back(glm::normalize(box.positions[i]) * Vec3(1, 1, -1));
        box.coordinates[i] = box.directions[i];
    }
    return box;
}

// The texture lies on a sphere that arches just above the eye; each wall shows what is behind it.
Surface skyDome(const scene::Sky& sky) {
    constexpr uint32_t kSegments = 16;
    constexpr float kFlattestRadius = 100;
    constexpr float kHeadroom = 5;
    const float radius = kFlattestRadius - sky.curvature;
    const float eyeHeight = radius - kHeadroom;
    Surface dome = innerWalls(sky.distance, kSegments, false);
    for (size_t i = 0; i < dome.positions.size(); ++i) {
        const Vec3 ray = glm::normalize(dome.positions[i]);
        const float halfChordSquared = radius * radius - eyeHeight * eyeHeight * (1 - ray.y * ray.y);
        const Vec3 hit = ray * (std::sqrt(std::max(halfChordSquared, 0.0F)) - eyeHeight * ray.y);
        dome.coordinates[i] = Vec2(0, 1) + Vec2(hit.x, -hit.z) * (sky.tiling / kFlattestRadius);
    }
    return dome;
}

Surface skyPlane(const scene::Sky& sky) {
    constexpr float kSidePerScale = 100;
    scene::Plane plane;
    plane.normal = sky.normal;
    const bool facesAlongX = sky.normal.y == 0 && sky.normal.z == 0;
    plane.up = glm::cross(sky.normal, facesAlongX ? Vec3(0, 0, -1) : Vec3(1, 0, 0));
    plane.distance = -sky.distance;
    plane.size = Vec2(sky.scale * kSidePerScale);
    plane.tiling = Vec2(sky.tiling);
    Surface surface = planeSurface(plane);
    // OGRE's loader gives the plane a single cell, so a bow bends it about its first corner.
    const Vec3 firstCorner = surface.positions.front();
    for (Vec3& corner : surface.positions) {
        if (sky.bow <= 0 || plane.size.x == 0) break;
        const float drop = 1 - std::cos(glm::distance(corner, firstCorner) / plane.size.x * kPi / 2);
        corner += glm::normalize(sky.normal) * (drop * sky.bow * plane.size.x);
    }
    return surface;
}

}  // namespace

void cookSky(PackBuilder& builder, const scene::Sky& sky) {
    using Shape = scene::Sky::Shape;
    const Surface surface = sky.shape == Shape::Box    ? skyBox(sky)
                            : sky.shape == Shape::Dome ? skyDome(sky)
                                                       : skyPlane(sky);
    // OGRE leaves it to a box's material whether it hides what is beyond it.
    const MaterialUse use = sky.shape == Shape::Box ? MaterialUse::Surface : MaterialUse::Sky;
    const pack::Index material = builder.materials.named(sky.material, {sky.place, "the sky"}, use);
    pack::Transform turned;
    if (sky.shape != Shape::Plane) turned.rotation = sky.rotation;
    pack::Entity settings;
    settings.sky = true;
    settings.queue = sky.drawFirst ? pack::kEarlySkyQueue : pack::kLateSkyQueue;
    builder.addEntity("(sky)", builder.addNode("(sky)", turned), addSurface(builder.writer, "(sky)", surface, material),
                      settings);
}

}  // namespace ogrecook
