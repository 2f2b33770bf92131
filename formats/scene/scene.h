#pragma once

// A DotScene file as plain values. Angles are radians here, whatever the file wrote, and defaults are OGRE's.

#include <optional>
#include <string>
#include <vector>

#include "formats/base/diagnostic.h"
#include "formats/base/math.h"

namespace ogrecook::scene {

// One userData property. The accessors throw `scene/bad-property`.
struct Property {
    std::string name;
    std::string data;
    Place place;

    bool flag() const;
    float real() const { return reals(1).front(); }
    // Finite numbers, with white space or commas between them.
    std::vector<float> reals() const;
    std::vector<float> reals(size_t count) const;
    [[noreturn]] void refuse(std::string_view expected) const;
};

using Properties = std::vector<Property>;

// The last one of that name, or null.
const Property* findProperty(const Properties& properties, std::string_view name);

struct Transform {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};  // of unit length
    Vec3 scale{1};
};

// What everything that hangs on a node has.
struct Attachment {
    std::string name;
    bool visible = true;
    Properties properties;
    Place place;
};

struct SubEntity {
    uint32_t index = 0;
    std::string material;
    Place place;
};

struct Entity : Attachment {
    std::string mesh;
    std::string material;  // for all submeshes; empty where they keep their own
    std::vector<SubEntity> subEntities;
    float renderingDistance = 0;  // 0 for no limit
};

// A rectangle, cut into a grid, whose middle lies `distance` along its normal.
struct Plane : Attachment {
    std::string material;
    Vec3 normal{0, 0, 1};
    Vec3 up{0, 1, 0};
    float distance = 0;
    Vec2 size{1};
    uint32_t columns = 1;
    uint32_t rows = 1;
    uint32_t coordinateSets = 1;
    Vec2 tiling{1};
    bool hasNormals = false;
};

enum class LightType { Point, Directional, Spot };

struct Light : Attachment {
    LightType type = LightType::Point;
    Vec3 diffuse{1};
    Vec3 specular{0};
    float range = 100000;
    Vec3 attenuation{1, 0, 0};  // constant, linear, quadratic
    float outerAngle = 40 * kPi / 180;
    float falloff = 1;
};

struct Camera : Attachment {
    bool orthographic = false;
    float fieldOfView = kPi / 4;  // vertical
    float orthographicHeight = 1000;
    float nearClip = 100;
    float farClip = 100000;  // 0 for none
};

struct ParticleSystem : Attachment {
    std::string templateName;
    std::string material;  // empty where the template's stays
};

struct Billboard {
    Vec3 position{0};
    Quat rotation{1, 0, 0, 0};
    Vec4 colour{1};
    std::optional<Vec2> size;
};

struct BillboardSet : Attachment {
    std::string material;
    Vec2 size{10};
    std::string type = "point";  // as written: "orientedCommon"
    std::string origin = "center";
    std::vector<Billboard> billboards;
};

struct Keyframe {
    float time = 0;
    Transform transform;  // relative to the node's own
};

struct NodeAnimation {
    std::string name;
    float length = 0;
    bool enabled = false;
    bool loops = false;
    bool spline = false;
    bool sphericalRotation = false;
    std::vector<Keyframe> keyframes;  // in the file's order
    Place place;
};

enum class Space { Local, Parent, World };

// What a node is turned toward: once, for a look target, or at every moment, for a track target.
struct Target {
    std::string node;  // empty where a look target is a point
    Vec3 point{0};     // that point, or a track target's offset
    Space space = Space::Parent;
    Vec3 localDirection{0, 0, -1};
    Place place;
};

struct Node {
    std::string name;
    std::optional<size_t> parent;  // comes earlier; only the root has none
    Transform transform;
    std::optional<Target> lookTarget;
    std::optional<Target> trackTarget;
    std::vector<Entity> entities;
    std::vector<Plane> planes;
    std::vector<Light> lights;
    std::vector<Camera> cameras;
    std::vector<ParticleSystem> particleSystems;
    std::vector<BillboardSet> billboardSets;
    std::vector<NodeAnimation> animations;
    Properties properties;
    Place place;
};

enum class FogMode { None, Linear, Exponential, ExponentialSquared };

struct Fog {
    FogMode mode = FogMode::None;
    Vec3 colour{1};
    float density = 0.001F;
    float start = 0;
    float end = 1;
};

struct Sky {
    enum class Shape { Box, Dome, Plane };

    Shape shape = Shape::Box;
    std::string material;
    float distance = 0;
    bool drawFirst = true;
    Quat rotation{1, 0, 0, 0};  // of a box or dome
    float tiling = 0;           // of a dome or plane
    float curvature = 10;       // of a dome
    Vec3 normal{0, -1, 0};      // this and the rest: of a plane
    float scale = 1000;
    float bow = 0;
    Place place;
};

struct Scene {
    std::vector<Node> nodes;  // the root, then the others in the file's order
    Vec3 ambient{0};
    Vec3 background{0};
    Fog fog;
    std::vector<Sky> skies;  // the active ones
    Properties properties;
};

}  // namespace ogrecook::scene
