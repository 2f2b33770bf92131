#pragma once

#include <cstdint>

namespace ogrecook {

// The chunks of a binary mesh, indented as they nest, each with its own fields.
// clang-format off
enum class MeshChunk : uint16_t {
    Material = 0x2000,                // v1.00: name, ambient, diffuse and specular RGB, shininess
        TextureLayer = 0x2200,        // name
    Mesh = 0x3000,                    // skeletally animated (not in v1.00)
        CacheHash = 0x3200,           // v2.1 only
        Geometry = 0x5000,            // vertex count; before v1.30, the positions too
            Declaration = 0x5100,
                Element = 0x5110,     // binding, type, semantic, offset, index
            Buffer = 0x5200,          // binding, stride
                BufferData = 0x5210,
            NormalArray = 0x5100,     // these three before v1.30
            ColourArray = 0x5200,
            TexCoordArray = 0x5300,   // dimensions, values
        SubMesh = 0x4000,             // material, uses shared vertices, indices; a Geometry unless shared
            Operation = 0x4010,
            SubMeshWeight = 0x4100,   // vertex, bone, weight
            TextureAlias = 0x4200,    // alias, texture
        SkeletonLink = 0x6000,        // name
        SharedWeight = 0x7000,
        Lods = 0x8000,                // strategy (from v1.41), level count, manual (before v1.100)
            LodUsage = 0x8100,        // before v1.100: value; holds a LodManual, or a LodGenerated a submesh
            LodManual = 0x8110,       // value (from v1.100), mesh name
            LodGenerated = 0x8120,    // indices; from v1.100: value, and a range of indices a submesh
        Bounds = 0x9000,              // minimum, maximum, radius
        Names = 0xA000,
            Name = 0xA100,            // submesh, name
        EdgeLists = 0xB000,
            EdgeList = 0xB100,        // level, manual, closed (from v1.40), two counts, triangles
                EdgeGroup = 0xB110,   // vertex set, triangle range (from v1.40), edges
        Poses = 0xC000,
            Pose = 0xC100,            // name, target, has normals (from v1.8)
                PoseOffset = 0xC111,  // vertex, offset, normal
        Animations = 0xD000,
            Animation = 0xD100,       // name, length
                BaseKey = 0xD105,     // animation, time
                Track = 0xD110,       // kind, target
                    MorphKey = 0xD111,  // time, has normals (from v1.8), position and normal of each vertex
                    PoseKey = 0xD112,   // time
                        PoseInfluence = 0xD113,  // pose, influence
        Extremes = 0xE000,            // submesh, points to the end of the chunk
};
// clang-format on

constexpr uint32_t kWeightSize = 10;
constexpr uint32_t kCacheHashSize = 16;
constexpr uint32_t kEdgeSize = 25;
// In place of the earlier level whose index buffer a v1.100 LOD shares.
constexpr uint32_t kOwnLodBuffer = 0xFFFFFFFF;

}  // namespace ogrecook
