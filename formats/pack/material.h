#pragma once

// The one material model: a closed fixed-function set of passes and layers. OGRE materials,
// Quake 3 shaders and terrain all lower to it. Defaults are those of an empty OGRE pass.

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "formats/pack/records.h"

namespace ogrecook::pack {

inline constexpr std::uint32_t kMaxTextureSide = 16384;
inline constexpr std::uint32_t kMaxLayers = 8;
inline constexpr std::uint32_t kMaxCoordinateSets = 8;
inline constexpr std::uint32_t kMaxPassRepeats = 256;
inline constexpr std::uint32_t kCubeFaces = 6;

// The block formats need a width and a height that are multiples of 4.
enum class TexelFormat : std::uint32_t { Rgba8, Bc1, Bc3 };

struct Texture {
    static constexpr TableId kTable{"TXTR", 1};

    Text name;
    TexelFormat format = TexelFormat::Rgba8;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t levels = 1;  // from 1 to the full chain
    std::uint32_t faces = 1;   // or kCubeFaces: +X, -X, +Y, -Y, +Z, -Z
    Texels texels;             // face by face, each from its largest level; top row first
};

// The shape of one period, as x runs from 0 to 1.
enum class WaveForm : std::uint32_t {
    Constant,         // 0
    Sine,             // sin(2 pi x)
    Triangle,         // 0, 1, 0, -1, 0
    Square,           // 1 up to dutyCycle, then -1
    Sawtooth,         // x
    InverseSawtooth,  // 1 - x
    Noise,            // smooth, between -1 and 1; does not repeat
};

// base + amplitude * form(fraction(phase + frequency * time))
struct Wave {
    float base = 0;
    WaveForm form = WaveForm::Constant;
    float amplitude = 0;
    float phase = 0;
    float frequency = 0;
    float dutyCycle = 0.5F;
};

// Rises by `speed` a second and wraps to stay within 0 to 1: a steady scroll or rotation.
constexpr Wave ramp(float speed) { return {.form = WaveForm::Sawtooth, .amplitude = 1, .frequency = speed}; }

enum class CoordinateChangeKind : std::uint32_t {
    Matrix,      // u' = dot(rowU, (u, v, 1)), v' = dot(rowV, (u, v, 1))
    Scroll,      // adds (u, v)
    Stretch,     // divides by (u, v), about (0.5, 0.5)
    Rotate,      // by u turns, from +u toward +v, about (0.5, 0.5)
    Turbulence,  // Quake 3's `tcMod turb`, with the amplitude, phase and frequency of u
};

// One step of a layer's chain. OGRE's order is Stretch, Scroll, Rotate.
struct CoordinateChange {
    static constexpr TableId kTable{"UVCH", 1};

    CoordinateChangeKind kind = CoordinateChangeKind::Matrix;
    Wave u;
    Wave v;
    glm::vec3 rowU{1, 0, 0};
    glm::vec3 rowV{0, 1, 0};
};

enum class CoordinateSource : std::uint32_t {
    Set,               // the vertices' coordinateSet; for a cube map, their directions if any
    Position,          // dot(planeU, (position, 1)) and so for V; for a cube map, the position
    SphereMap,         // OpenGL's sphere map, with V negated
    EyeReflection,     // the reflected view ray, in view space
    WorldReflection,   // the same in world space, with Z negated
    EyeNormal,         // the normal, in view space
    QuakeEnvironment,  // Quake 3's `tcGen environment`
};

enum class AddressMode : std::uint32_t { Wrap, Mirror, Clamp, Border };
enum class Filter : std::uint32_t { Nearest, Linear };
enum class MipFilter : std::uint32_t { None, Nearest, Linear };

struct Sampler {
    AddressMode addressU = AddressMode::Wrap;
    AddressMode addressV = AddressMode::Wrap;
    Filter minify = Filter::Linear;
    Filter magnify = Filter::Linear;
    MipFilter mip = MipFilter::Nearest;
    std::uint32_t anisotropy = 1;
    float mipBias = 0;

    bool operator==(const Sampler&) const = default;
};

// Of two operands a and b. The blends give a * f + b * (1 - f).
enum class CombineOperation : std::uint32_t {
    First,
    Second,
    Modulate,
    Modulate2,
    Modulate4,
    Add,
    AddSigned,  // a + b - 0.5
    AddSmooth,  // a + b - a * b
    Subtract,
    BlendDiffuseAlpha,
    BlendTextureAlpha,
    BlendCurrentAlpha,
    BlendManual,
    BlendDiffuseColour,
    DotProduct,  // 4 * dot(a - 0.5, b - 0.5)
};

enum class CombineSource : std::uint32_t { Current, Texture, Diffuse, Specular, Manual };

struct Combine {
    CombineOperation operation = CombineOperation::Modulate;
    CombineSource first = CombineSource::Texture;
    CombineSource second = CombineSource::Current;

    bool operator==(const Combine&) const = default;
};

struct Layer {
    static constexpr TableId kTable{"LAYR", 1};

    Array<Index> frames;  // textures; with none the layer samples white
    float framesPerSecond = 0;
    Sampler sampler;
    glm::vec4 borderColour{0, 0, 0, 1};

    CoordinateSource source = CoordinateSource::Set;
    std::uint32_t coordinateSet = 0;
    glm::vec4 planeU{1, 0, 0, 0};
    glm::vec4 planeV{0, 1, 0, 0};
    Range<CoordinateChange> changes;  // applied in order

    Combine colour;
    Combine alpha;
    glm::vec4 manualFirst{1};  // RGB serve `colour`, A serves `alpha`
    glm::vec4 manualSecond{1};
    float colourFactor = 0;  // for BlendManual
    float alphaFactor = 0;
};

enum class BlendFactor : std::uint32_t {
    Zero,
    One,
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

enum class BlendOperation : std::uint32_t { Add, Subtract, ReverseSubtract, Min, Max };

struct Blend {
    BlendFactor source = BlendFactor::One;
    BlendFactor destination = BlendFactor::Zero;
    BlendOperation operation = BlendOperation::Add;

    bool operator==(const Blend&) const = default;
};

enum class Comparison : std::uint32_t {
    Never,
    Less,
    Equal,
    LessEqual,
    Greater,
    NotEqual,
    GreaterEqual,
    Always,
};

// Which triangles are dropped, by their winding in the picture.
enum class Culling : std::uint32_t { None, Clockwise, Anticlockwise };

inline constexpr std::uint32_t kWriteAllChannels = 0xF;  // red 1, green 2, blue 4, alpha 8

// What a device does with a triangle and its pixels, apart from shading them.
struct RasterState {
    Blend colourBlend;
    Blend alphaBlend;
    std::uint32_t writeMask = kWriteAllChannels;
    Culling culling = Culling::Clockwise;
    Bool depthTest = true;  // off also stops depth writes
    Bool depthWrite = true;
    Comparison depthComparison = Comparison::LessEqual;
    float depthBias = 0;  // toward the camera, in least steps of depth
    float slopeBias = 0;  // toward the camera, in the triangle's depth change over a pixel

    bool operator==(const RasterState&) const = default;
};

enum class FogMode : std::uint32_t { None, Linear, Exponential, ExponentialSquared };

struct Fog {
    FogMode mode = FogMode::None;
    glm::vec3 colour{1};
    float density = 0.001F;
    float start = 0;
    float end = 1;
};

// Where the colour, or the alpha, of an unlit vertex comes from. It is then multiplied by the
// pass's tint and wave. Vertices without colours are white.
enum class ColourSource : std::uint32_t {
    Vertex,
    One,
    OneMinusVertex,
    QuakeSpecular,  // alpha only: `alphaGen lightingSpecular`
    Distance,       // alpha only: the distance from the eye over fadeDistance, at most 1
};

enum class PolygonMode : std::uint32_t { Solid, Wireframe, Points };

enum class LightType : std::uint32_t { Point, Directional, Spot };
inline constexpr std::uint32_t kAllLightTypes = 0x7;  // bit n stands for LightType n

// Bits of Lighting::tracking: the colours that the vertex's own stands in for.
inline constexpr std::uint32_t kTrackAmbient = 1;
inline constexpr std::uint32_t kTrackDiffuse = 2;
inline constexpr std::uint32_t kTrackSpecular = 4;
inline constexpr std::uint32_t kTrackEmissive = 8;

struct Lighting {
    Bool enabled = true;
    glm::vec3 ambient{1};
    glm::vec4 diffuse{1};
    glm::vec3 specular{0};
    glm::vec3 emissive{0};
    float shininess = 0;
    std::uint32_t tracking = 0;
    Bool normalise = false;  // normals of scaled nodes are normalised in any case
    std::uint32_t firstLight = 0;
    std::uint32_t maxLights = 8;
    std::uint32_t lightsPerIteration = 0;  // above 0, the pass is drawn for each such group
    std::uint32_t lightTypes = kAllLightTypes;
};

struct Pass {
    static constexpr TableId kTable{"PASS", 1};

    Range<Layer> layers;
    RasterState raster;
    Lighting lighting;
    ColourSource colourSource = ColourSource::Vertex;
    ColourSource alphaSource = ColourSource::Vertex;
    float fadeDistance = 256;
    glm::vec4 tint{1};
    Wave colourWave{.base = 1};  // both are held within 0 to 1
    Wave alphaWave{.base = 1};
    Comparison alphaTest = Comparison::Always;  // a pixel stays if `alpha TEST alphaReference`
    float alphaReference = 0;                   // 0 to 1
    Bool flatShading = false;                   // a triangle takes its last vertex's colour
    PolygonMode polygonMode = PolygonMode::Solid;
    float pointSize = 1;  // in pixels
    Bool overridesFog = false;
    Fog fog;
    std::uint32_t repeats = 1;
};

// Quake 3's `deformVertexes`.
enum class DeformKind : std::uint32_t {
    Wave,         // along the normal; parameters.x is the phase added per unit of x + y + z
    Normal,       // perturbs normals, by the wave's amplitude and frequency
    Bulge,        // parameters: width, height, speed
    Move,         // by parameters times the wave
    Sprite,       // each quad faces the camera
    AxialSprite,  // each quad turns about its long axis
};

struct Deform {
    static constexpr TableId kTable{"DFRM", 1};

    DeformKind kind = DeformKind::Wave;
    Wave wave;
    glm::vec3 parameters{0};
};

// Material::order, on the scale of Quake 3's `sort`.
inline constexpr float kOpaqueOrder = 3;
inline constexpr float kUnsortedBlendOrder = 8;
inline constexpr float kBlendOrder = 9;

struct Material {
    static constexpr TableId kTable{"MATL", 1};

    Text name;
    Range<Pass> passes;
    Range<Deform> deforms;
    float order = kOpaqueOrder;  // within a queue, the lower is drawn first
    Bool sortByDepth = false;    // within an order, far to near
    Index coarser = kNone;       // the material that takes over beyond coarserDistance
    float coarserDistance = 0;
};

}  // namespace ogrecook::pack
