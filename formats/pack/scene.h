#pragma once

// Geometry, the node tree and what hangs on it. Cameras and lights face their node's -Z.

#include <glm/ext/quaternion_float.hpp>

#include "formats/pack/material.h"

namespace ogrecook::pack {

// One stream an attribute. All but positions may be empty; the others are equally long.
struct VertexSet {
    static constexpr TableId kTable{"VSET", 1};

    Stream<glm::vec3> positions;
    Stream<glm::vec3> normals;
    Stream<Rgba8> colours;
    Stream<glm::vec3> directions;  // three-component coordinates, for cube maps
    std::array<Stream<glm::vec2>, kMaxCoordinateSets> coordinates;
};

enum class Primitive : std::uint32_t { Triangles, Lines, Points };  // lists, never strips

struct Submesh {
    static constexpr TableId kTable{"SUBM", 1};

    Index vertexSet = 0;
    Index material = 0;
    Primitive primitive = Primitive::Triangles;
    Stream<std::uint32_t> indices;
};

enum class LodMeasure : std::uint32_t {
    Distance,     // from the camera to the bounding sphere; a level starts above its threshold
    PixelCount,   // covered by the bounding sphere; a level starts below its threshold
    ScreenRatio,  // the same, as a fraction of the viewport
};

// A coarser stand-in for a mesh's submeshes; they may have vertices of their own.
struct MeshLevel {
    static constexpr TableId kTable{"MLOD", 1};

    float threshold = 0;
    Range<Submesh> submeshes;
};

struct Mesh {
    static constexpr TableId kTable{"MESH", 1};

    Text name;
    Range<Submesh> submeshes;
    Box bounds;
    float radius = 0;  // about the origin
    LodMeasure lodMeasure = LodMeasure::Distance;
    Range<MeshLevel> levels;  // ever coarser
};

// Scale, then rotation, then translation. As in OGRE, a child's scale is multiplied by its
// parent's axis by axis, so nothing shears.
struct Transform {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};  // stored as x, y, z, w
    glm::vec3 scale{1};
};

struct Node {
    static constexpr TableId kTable{"NODE", 1};

    Text name;
    Index parent = kNone;  // comes earlier in the table
    Transform local;
    Index trackTarget = kNone;  // a node that trackDirection is turned toward
    glm::vec3 trackDirection{0, 0, -1};
    glm::vec3 trackOffset{0};  // in world space
};

// OGRE's render queues: the lower is drawn first.
inline constexpr std::uint32_t kEarlySkyQueue = 5;
inline constexpr std::uint32_t kMainQueue = 50;
inline constexpr std::uint32_t kLateSkyQueue = 95;
inline constexpr std::uint32_t kOverlayQueue = 100;

// A mesh in the scene.
struct Entity {
    static constexpr TableId kTable{"ENTY", 1};

    Text name;
    Index node = 0;
    Index mesh = 0;
    Array<Index> materials;  // by submesh; where missing or kNone, the submesh's own
    std::uint32_t queue = kMainQueue;
    Bool sky = false;           // moves with the camera, and is neither framed nor cut off by a fitted far plane
    float visibleDistance = 0;  // not drawn from farther away; 0 for no limit
};

enum class Projection : std::uint32_t { Perspective, Orthographic };

inline constexpr float kDefaultFieldOfView = 0.785398163F;  // OGRE's 45 degrees

struct Camera {
    static constexpr TableId kTable{"CAMR", 1};

    Text name;
    Index node = 0;
    Projection projection = Projection::Perspective;
    float fieldOfView = kDefaultFieldOfView;  // radians
    Bool horizontal = false;                  // fieldOfView spans the width, not the height
    float orthographicHeight = 1000;
    float nearClip = 0;  // either plane, if 0, is fitted to the scene
    float farClip = 0;
};

struct Light {
    static constexpr TableId kTable{"LGHT", 1};

    Text name;
    Index node = 0;
    LightType type = LightType::Point;
    glm::vec3 diffuse{1};
    glm::vec3 specular{0};
    float range = 100000;
    glm::vec3 attenuation{1, 0, 0};  // constant, linear, quadratic
    float spotAngle = 0.698131701F;  // of the whole cone, in radians
    float spotFalloff = 1;           // the power of the cosine from the axis
};

// A part of the picture. A pack with none has one that fills it.
struct Viewport {
    static constexpr TableId kTable{"VIEW", 1};

    Index camera = kNone;
    glm::vec4 rectangle{0, 0, 1, 1};  // left, top, width, height, as fractions of the picture
    Bool clears = true;               // off: drawn over what is there, with fresh depth
    glm::vec3 background{0};
    Bool showsSkies = true;
    Bool showsOverlays = true;
};

// At most one; a pack with none has these defaults.
struct Environment {
    static constexpr TableId kTable{"ENVR", 1};

    glm::vec3 up{0, 1, 0};
    glm::vec3 ambient{0};
    glm::vec3 background{0};
    Fog fog;
    Index camera = kNone;    // kNone: the first, or with no cameras one that frames everything
    Bool headlight = false;  // a white light from over the camera's shoulder, for bare models
};

class Pack;
Environment environmentOf(const Pack& pack);

}  // namespace ogrecook::pack
