// What Assimp has read, as plain values that can pass from its process to ours. Every index is within range.
#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <string>
#include <tuple>
#include <vector>

#include "formats/base/bytes.h"
#include "formats/base/math.h"

namespace ogrecook {

// In each of these, members() lists what is sent.

struct AssimpBone {
    struct Weight {
        uint32_t vertex = 0;
        float share = 0;
    };

    std::string node;
    Mat4 offset{1};               // from the mesh's space to the bone's
    std::vector<Weight> weights;  // all above zero

    auto members() { return std::tie(node, offset, weights); }
};

struct AssimpMorphTarget {
    std::string name;
    std::vector<Vec3> positions;  // one a vertex, or none

    auto members() { return std::tie(name, positions); }
};

// Each list of vertex values is empty, or as long as `positions`.
struct AssimpMesh {
    std::string name;
    uint32_t material = 0;
    uint32_t cornersPerFace = 3;
    std::vector<uint32_t> indices;
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec3> tangents;
    std::vector<Vec3> bitangents;
    std::vector<Vec4> colours;
    std::vector<std::vector<Vec2>> texCoords;  // V runs down
    std::vector<AssimpBone> bones;
    std::vector<AssimpMorphTarget> morphTargets;

    auto members() {
        return std::tie(name, material, cornersPerFace, indices, positions, normals, tangents, bitangents, colours,
                        texCoords, bones, morphTargets);
    }
};

struct AssimpNode {
    std::string name;
    int32_t parent = -1;  // comes earlier; the first node has none
    Mat4 local{1};
    std::vector<uint32_t> meshes;

    auto members() { return std::tie(name, parent, local, meshes); }
};

// Runs straight from key to key.
struct AssimpCurve {
    std::vector<double> seconds;
    std::vector<float> values;  // as many for each key; a rotation's are x, y, z and w

    size_t width() const { return seconds.empty() ? 0 : values.size() / seconds.size(); }
    auto members() { return std::tie(seconds, values); }
};

struct AssimpNodeTrack {
    std::string node;
    AssimpCurve position;
    AssimpCurve rotation;
    AssimpCurve scale;

    auto members() { return std::tie(node, position, rotation, scale); }
};

struct AssimpMorphTrack {
    std::string owner;    // a node, or from the FBX reader "mesh*index"
    AssimpCurve weights;  // one for each target

    auto members() { return std::tie(owner, weights); }
};

struct AssimpAnimation {
    std::string name;
    double seconds = 0;
    std::vector<AssimpNodeTrack> nodeTracks;
    std::vector<AssimpMorphTrack> morphTracks;

    auto members() { return std::tie(name, seconds, nodeTracks, morphTracks); }
};

// Of a material, under the three parts of one of Assimp's AI_MATKEY macros.
struct AssimpProperty {
    std::string key;
    uint32_t textureType = 0;
    uint32_t textureIndex = 0;
    std::vector<float> numbers;  // the first four
    int32_t integer = 0;
    std::string text;

    auto members() { return std::tie(key, textureType, textureIndex, numbers, integer, text); }
};

struct AssimpTexture {
    std::string name;
    std::string extension;
    uint32_t width = 0;
    uint32_t height = 0;  // zero where `bytes` are a whole file, and not RGBA pixels
    Bytes bytes;

    auto members() { return std::tie(name, extension, width, height, bytes); }
};

struct AssimpScene {
    std::vector<AssimpNode> nodes;
    std::vector<AssimpMesh> meshes;
    std::vector<std::vector<AssimpProperty>> materials;
    std::vector<AssimpTexture> textures;
    std::vector<AssimpAnimation> animations;
    bool saysZIsUp = false;

    auto members() { return std::tie(nodes, meshes, materials, textures, animations, saysZIsUp); }
};

}  // namespace ogrecook
