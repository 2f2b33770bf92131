#pragma once

// A 3D Studio file as it is stored: Z up, V running up, times in frames, names in whatever code page wrote them.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"
#include "formats/base/math.h"

namespace ogrecook::threeds {

// The most vertices, and the most faces, that one object can count.
constexpr size_t kMaxObjectItems = 65535;

struct Map {
    static constexpr uint16_t kDecal = 0x01;
    static constexpr uint16_t kMirror = 0x02;
    static constexpr uint16_t kNoTiling = 0x10;
    static constexpr uint16_t kAlphaSource = 0x40;

    std::string file;  // empty where there is no map; often cut to eight letters and in capitals
    float amount = 1;
    uint16_t flags = 0;
    Vec2 scale{1};
    Vec2 offset{0};
    float degrees = 0;

    bool operator==(const Map&) const = default;
};

// Every number runs from 0 to 1.
struct Material {
    std::string name;
    Vec3 ambient{0.7F};
    Vec3 diffuse{0.7F};
    Vec3 specular{0};
    float glossiness = 0;
    float specularLevel = 1;
    float transparency = 0;
    float selfIllumination = 0;
    bool twoSided = false;
    bool additive = false;
    bool wireframe = false;
    Map texture;
    Map opacity;
    Map reflection;
    std::vector<Map> otherMaps;  // bump, specular and the like

    bool operator==(const Material&) const = default;
};

struct Face {
    std::array<uint16_t, 3> vertices{};
    uint16_t flags = 0;  // which edges an editor shows

    bool operator==(const Face&) const = default;
};

struct FaceGroup {
    std::string material;
    std::vector<uint16_t> faces;

    bool operator==(const FaceGroup&) const = default;
};

struct Object {
    std::string name;
    std::vector<Vec3> positions;  // already multiplied by `matrix`
    std::vector<Vec2> texCoords;  // none, or one a position
    std::vector<Face> faces;
    std::vector<uint32_t> smoothingMasks;  // none, or one a face; faces that share a bit are smoothed together
    std::vector<FaceGroup> groups;
    Mat4 matrix{1};
    size_t positionsOffset = 0;  // in the file, for messages
};

// A key of a tension, continuity and bias spline.
struct Key {
    int32_t frame = 0;
    Vec3 value{0};    // a position, a scale or an axis of rotation
    float angle = 0;  // clockwise from the key before, in radians; in a roll track, absolute and in degrees
    float tension = 0;
    float continuity = 0;
    float bias = 0;
    float easeTo = 0;
    float easeFrom = 0;

    bool operator==(const Key&) const = default;
};

struct Track {
    enum class Ending : uint16_t { Hold = 0, Repeat = 2, Loop = 3 };  // a loop is also smooth where it joins

    Ending ending = Ending::Hold;
    std::vector<Key> keys;  // frames never decrease

    bool operator==(const Track&) const = default;
};

// A place in the hierarchy. Several nodes may show one object, and one whose object does not exist is a dummy.
struct Node {
    enum class Kind : uint16_t { Ambient = 0xB001, Object, Camera, CameraTarget, Light, SpotTarget, Spot };

    Kind kind = Kind::Object;
    std::string object;
    std::string instance;
    std::optional<size_t> parent;  // an index into Scene::nodes, possibly a later one
    Vec3 pivot{0};
    Track position;
    Track rotation;
    Track scale;
    Track roll;
    bool morphs = false;

    bool operator==(const Node&) const = default;
};

struct Scene {
    std::vector<Material> materials;
    std::vector<Object> objects;
    std::vector<Node> nodes;
    int32_t lastFrame = 0;
};

bool isScene(ByteSpan bytes);

// Face indices and parents are in range, and matrices and keys finite. Vertices are as found.
Scene readScene(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics);

// Leaves out roll tracks and other maps. No object may exceed kMaxObjectItems.
Bytes writeScene(const Scene& scene);

}  // namespace ogrecook::threeds
