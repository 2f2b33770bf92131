#pragma once

// A Milkshape 3D model, from either the binary or the ASCII format: Y up, V running down, times in seconds, names in
// whatever code page wrote them.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/base/diagnostic.h"
#include "formats/base/math.h"

namespace ogrecook::milkshape {

// The rate of a new Milkshape document. The ASCII format stores none.
constexpr float kDefaultFramesPerSecond = 24;

struct Influence {
    uint32_t joint = 0;
    float weight = 0;  // 0 marks an unused slot

    bool operator==(const Influence&) const = default;
};

struct Vertex {
    Vec3 position{0};
    std::array<Influence, 4> influences{};  // as stored, so they need not sum to 1

    bool operator==(const Vertex&) const = default;
};

struct Triangle {
    std::array<uint32_t, 3> vertices{};
    std::array<Vec3, 3> normals{};
    std::array<Vec2, 3> texCoords{};

    bool operator==(const Triangle&) const = default;
};

struct Group {
    std::string name;
    std::vector<uint32_t> triangles;
    std::optional<uint32_t> material;
    std::string comment;

    bool operator==(const Group&) const = default;
};

struct Material {
    std::string name;
    Vec4 ambient{0.2F, 0.2F, 0.2F, 1};
    Vec4 diffuse{0.8F, 0.8F, 0.8F, 1};
    Vec4 specular{0, 0, 0, 1};
    Vec4 emissive{0, 0, 0, 1};
    float shininess = 0;
    float opacity = 1;
    bool sphereMapped = false;
    bool usesTextureAlpha = false;
    std::string texture;
    std::string alphaMap;
    std::string comment;

    bool operator==(const Material&) const = default;
};

struct Key {
    float time = 0;
    Vec3 value{0};

    bool operator==(const Key&) const = default;
};

// Rotations are angles in radians about X, then Y, then Z. Keys move a joint within its own rest frame.
struct Joint {
    std::string name;
    std::string parent;  // empty for a root
    Vec3 position{0};
    Vec3 rotation{0};
    std::vector<Key> positionKeys;
    std::vector<Key> rotationKeys;
    std::string comment;

    bool operator==(const Joint&) const = default;
};

struct Document {
    std::vector<Vertex> vertices;
    std::vector<Triangle> triangles;
    std::vector<Group> groups;
    std::vector<Material> materials;
    std::vector<Joint> joints;
    float framesPerSecond = kDefaultFramesPerSecond;
    int32_t frameCount = 0;
    std::optional<float> alphaThreshold;  // set where transparency is by alpha test
    std::string comment;

    bool operator==(const Document&) const = default;
};

bool isBinary(ByteSpan bytes);
bool isAscii(ByteSpan bytes);

// Both readers leave every index in range and every number finite, but for normals, texture coordinates and the
// positions of unused vertices. Joint and material numbers are ignored in a file that has no joints or no materials.
Document readBinary(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics);
Document readAscii(ByteSpan bytes, std::string_view file, float framesPerSecond = kDefaultFramesPerSecond);

// Version 4, with comments and a weight extension: 1 counts in 255ths, 2 and 3 in hundredths, and 0 leaves it out.
// The document must be within the format's limits.
Bytes writeBinary(const Document& document, int weightExtension = 2);

}  // namespace ogrecook::milkshape
