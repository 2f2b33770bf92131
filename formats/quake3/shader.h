#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "formats/base/diagnostic.h"
#include "formats/base/math.h"

// Quake 3's .shader scripts: `name { directives { stage } { stage } }`. What only the editor and the map compiler
// read is skipped.
namespace ogrecook::quake3 {

// The game's limits. What goes beyond them is dropped with a warning.
constexpr size_t kMaxStages = 8;
constexpr size_t kMaxFrames = 64;  // that of DarkPlaces; Quake 3 shows the first 8
constexpr size_t kMaxUvChanges = 4;
constexpr size_t kMaxDeforms = 3;

// Surfaces are drawn in rising order of these, or of any number that a script gives.
namespace sort {
constexpr float kPortal = 1;
constexpr float kSky = 2;
constexpr float kOpaque = 3;
constexpr float kDecal = 4;
constexpr float kSeeThrough = 5;
constexpr float kBanner = 6;
constexpr float kFog = 7;
constexpr float kUnderwater = 8;
constexpr float kBlended = 9;
constexpr float kAdditive = 10;
constexpr float kNearest = 16;
}  // namespace sort

enum class WaveShape { Sine, Triangle, Square, Sawtooth, InverseSawtooth, Noise };

struct Wave {
    WaveShape shape = WaveShape::Sine;
    float base = 0;
    float amplitude = 0;
    float phase = 0;
    float frequency = 0;

    bool operator==(const Wave&) const = default;
};

enum class Factor {
    One,
    Zero,
    SourceColour,
    OneMinusSourceColour,
    DestinationColour,
    OneMinusDestinationColour,
    SourceAlpha,
    OneMinusSourceAlpha,
    DestinationAlpha,
    OneMinusDestinationAlpha,
    SourceAlphaSaturate,
};

struct Blend {
    Factor source = Factor::One;
    Factor destination = Factor::Zero;

    bool operator==(const Blend&) const = default;
};

constexpr Blend kReplace{};
constexpr Blend kAdd{Factor::One, Factor::One};
constexpr Blend kFilter{Factor::DestinationColour, Factor::Zero};
constexpr Blend kAlphaBlend{Factor::SourceAlpha, Factor::OneMinusSourceAlpha};

// rgbGen and alphaGen.
enum class Generator {
    Identity,
    Constant,
    Wave,
    Vertex,
    ExactVertex,
    OneMinusVertex,
    Entity,
    OneMinusEntity,
    Diffuse,   // colour only
    Specular,  // alpha only
    Portal,    // alpha only
};

enum class AlphaTest { None, AboveZero, BelowHalf, AtLeastHalf };
enum class UvSource { Base, Lightmap, Environment, Vectors };
enum class Cull { ShowFront, ShowBack, ShowBoth };

// tcMod.
struct UvChange {
    enum class Kind { Scale, Scroll, Rotate, Transform, Stretch, Turbulence };

    Kind kind = Kind::Scale;
    std::array<float, 6> numbers{};  // as written, for the first four kinds
    Wave wave;                       // for the last two
};

// deformVertexes.
struct Deform {
    enum class Kind { Wave, Normal, Bulge, Move, Sprite, AxialSprite };

    Kind kind = Kind::Wave;
    Vec3 numbers{0};  // as written before the wave, if there is one
    Wave wave;
};

struct ImageName {
    std::string name;
    uint32_t line = 0;
    uint32_t column = 0;
};

struct Stage {
    enum class Source { None, Images, Lightmap, White };

    Source source = Source::None;
    std::vector<ImageName> images;
    float framesPerSecond = 0;
    bool clamped = false;

    Blend blend;
    AlphaTest alphaTest = AlphaTest::None;
    bool depthWrite = true;
    bool depthEqual = false;

    Generator colour = Generator::Identity;
    Generator alpha = Generator::Identity;
    Vec4 constant{0};
    Wave colourWave;
    Wave alphaWave;
    float portalRange = 256;

    UvSource uvSource = UvSource::Base;
    std::array<Vec3, 2> uvVectors{};
    std::vector<UvChange> uvChanges;
};

struct SkyParameters {
    ImageName box;  // the start of six images' names; empty for none
    float cloudHeight = 512;
};

struct FogParameters {
    Vec3 colour{0};
    float opaqueDistance = 0;
};

struct Shader {
    std::string name;
    Place place;
    std::vector<Stage> stages;
    std::vector<Deform> deforms;
    std::optional<SkyParameters> sky;
    std::optional<FogParameters> fog;
    std::optional<float> sort;
    Cull cull = Cull::ShowFront;
    bool polygonOffset = false;
    bool mipmaps = true;
    bool isPortal = false;
    bool isFogVolume = false;  // surfaceparm fog
    bool noDraw = false;       // surfaceparm nodraw
    // Warnings about this shader's text, kept apart since a map's cook reports only those of the shaders it uses.
    std::vector<Diagnostic> findings;
};

// Never throws for bad text. Braces that do not pair are the error shader/syntax, after which reading goes on.
std::vector<Shader> readShaders(std::string_view text, std::string_view file, Diagnostics& diagnostics);

// What a shader's name is looked up by: lower case, forward slashes, no extension.
std::string shaderKey(std::string_view name);

}  // namespace ogrecook::quake3
