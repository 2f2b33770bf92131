#pragma once

// The file is a tree of chunks: a 16-bit id, a 32-bit length that counts these six bytes, data, then child chunks.

#include <array>
#include <cstdint>

#include "formats/3ds/scene.h"

namespace ogrecook::threeds {

constexpr uint32_t kChunkHeaderSize = 6;
constexpr uint16_t kNoParent = 0xFFFF;

enum class Chunk : uint16_t {
    Version = 0x0002,
    FloatColour = 0x0010,
    ByteColour = 0x0011,
    LinearByteColour = 0x0012,
    LinearFloatColour = 0x0013,
    IntegerPercentage = 0x0030,
    FloatPercentage = 0x0031,
    Editor = 0x3D3D,
    NamedObject = 0x4000,
    TriangleMesh = 0x4100,
    Positions = 0x4110,
    Faces = 0x4120,
    FaceGroup = 0x4130,
    TexCoords = 0x4140,
    SmoothingMasks = 0x4150,
    Matrix = 0x4160,
    Main = 0x4D4D,
    MaterialName = 0xA000,
    Ambient = 0xA010,
    Diffuse = 0xA020,
    Specular = 0xA030,
    Glossiness = 0xA040,
    SpecularLevel = 0xA041,
    Transparency = 0xA050,
    TwoSided = 0xA081,
    Additive = 0xA083,
    SelfIllumination = 0xA084,
    Wireframe = 0xA085,
    TextureMap = 0xA200,
    SpecularMap = 0xA204,
    OpacityMap = 0xA210,
    ReflectionMap = 0xA220,
    BumpMap = 0xA230,
    MapFile = 0xA300,
    SecondTextureMap = 0xA33A,
    GlossinessMap = 0xA33C,
    SelfIlluminationMap = 0xA33D,
    MapFlags = 0xA351,
    MapScaleU = 0xA354,
    MapScaleV = 0xA356,
    MapOffsetU = 0xA358,
    MapOffsetV = 0xA35A,
    MapAngle = 0xA35C,
    Material = 0xAFFF,
    Keyframer = 0xB000,
    Segment = 0xB008,
    KeyframerHeader = 0xB00A,
    NodeHeader = 0xB010,
    InstanceName = 0xB011,
    Pivot = 0xB013,
    PositionTrack = 0xB020,
    RotationTrack = 0xB021,
    ScaleTrack = 0xB022,
    RollTrack = 0xB024,
    MorphTrack = 0xB026,
    NodeId = 0xB030,
    Project = 0xC23D,
};

// A key's flags say which of these follow it, from the lowest bit up.
constexpr std::array kSplineTerms{&Key::tension, &Key::continuity, &Key::bias, &Key::easeTo, &Key::easeFrom};

}  // namespace ogrecook::threeds
