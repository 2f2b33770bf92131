#pragma once

// Particle systems and billboard sets. docs/particles.md explains the tables. Angles are radians, and defaults are
// OGRE's.

#include <variant>

#include "formats/pack/scene.h"

namespace ogrecook::pack {

class Pack;
class Writer;

// Values are drawn evenly between the two.
template <typename T>
struct Between {
    T from{};
    T to{};
};

enum class Facing : std::uint32_t {
    Camera,
    AlongCommon,   // turns toward the camera about commonDirection
    AlongOwn,      // the same about its own direction
    AcrossCommon,  // faces commonDirection
    AcrossOwn,
};

// How billboards become quads.
struct BillboardStyle {
    Index material = 0;
    Facing facing = Facing::Camera;
    glm::vec2 origin{0.5F};  // the point of the quad that lies at the position: (0, 0) is its top left
    glm::vec3 commonDirection{0, 0, 1};
    glm::vec3 commonUp{0, 1, 0};
    Bool facesEye = false;      // each faces the eye, not the picture plane
    Bool turnsCorners = false;  // a rotation turns the quad, not the texture on it
    Bool sorted = false;
    std::uint32_t sheetRows = 1;
    std::uint32_t sheetColumns = 1;
};

struct Billboard {
    glm::vec3 position{0};
    float rotation = 0;
    glm::vec3 direction{0};
    std::uint32_t cell = 0;  // of the texture sheet, row by row
    glm::vec4 colour{1};
    glm::vec2 size{100};
};

struct BillboardSet {
    static constexpr TableId kTable{"BBST", 1};

    Text name;
    Index node = 0;
    BillboardStyle style;
    Array<Billboard> billboards;
};

enum class EmitterShape : std::uint32_t { Point, Box, Cylinder, Ellipsoid, HollowEllipsoid, Ring };

struct Emitter {
    static constexpr TableId kTable{"EMIT", 1};

    EmitterShape shape = EmitterShape::Point;
    glm::vec3 position{0};
    glm::vec3 direction{1, 0, 0};  // the shape's depth lies along it,
    glm::vec3 up{0, 1, 0};         // and its height along this
    glm::vec3 size{100};
    glm::vec3 hollow{0.5F};  // as fractions of the size
    Bool radiates = false;   // particles leave away from radiantPoint, not along the direction
    glm::vec3 radiantPoint{0};
    float coneAngle = 0;
    float rate = 10;  // a second; for a burst, in all
    Between<float> speed{1, 1};
    Between<float> lifetime{5, 5};
    Between<glm::vec4> colour{glm::vec4(1), glm::vec4(1)};
    Between<float> duration;  // 0 for ever; negative for one burst
    Between<float> pause;     // 0 never to start again
    Index carries = kNone;    // its particles each carry this emitter, counted from the system's first
};

// The unit vector that OGRE takes as the `up` of an emitter with this direction; zero for zero.
glm::vec3 perpendicularTo(const glm::vec3& direction);

struct Force {
    static constexpr TableId kTable{"AFOR", 1};

    glm::vec3 vector{0, -100, 0};
    Bool averages = false;  // each step takes the mean of the velocity and the vector
};

struct Fade {
    static constexpr TableId kTable{"AFAD", 1};

    glm::vec4 early{0};  // change a second
    glm::vec4 late{0};
    float lateSeconds = 1;  // before the particle's end
};

struct ColourStop {
    float age = 0;  // as a fraction of the lifetime
    glm::vec4 colour{1};
};

struct Gradient {
    static constexpr TableId kTable{"AGRA", 1};

    Array<ColourStop> stops;  // by age; at least one
};

struct Growth {
    static constexpr TableId kTable{"AGRO", 1};

    float rate = 0;
    Between<float> firstScale{1, 1};
};

struct Spin {
    static constexpr TableId kTable{"ASPI", 1};

    Between<float> speed;
    Between<float> firstAngle;
};

struct Jitter {
    static constexpr TableId kTable{"AJIT", 1};

    float strength = 1;
    float chance = 1;
    Bool keepsSpeed = false;
};

struct Flipbook {
    static constexpr TableId kTable{"AFLI", 1};

    std::uint32_t firstCell = 0;
    std::uint32_t cells = 0;
    float duration = 0;  // of one round; 0 for the particle's lifetime, negative to stand still
    Bool randomStart = false;
};

struct Damping {
    static constexpr TableId kTable{"ADAM", 1};

    float rate = 1;  // velocity falls as exp(-rate * time)
};

struct Vortex {
    static constexpr TableId kTable{"AVOR", 1};

    glm::vec3 centre{0};
    glm::vec3 axis{0, 1, 0};
    float angularSpeed = 0;
    float pull = 0;  // the distance from the axis falls as exp(-pull * time)
};

// A plane stops only what comes from its front; a disc or a rectangle has two sides.
enum class ObstacleShape : std::uint32_t { Plane, Disc, Rectangle };

struct Obstacle {
    static constexpr TableId kTable{"AOBS", 1};

    ObstacleShape shape = ObstacleShape::Plane;
    glm::vec3 centre{0};
    glm::vec3 normal{0, 1, 0};
    glm::vec3 widthAxis{1, 0, 0};
    glm::vec2 halfSize{0};  // a disc's radius is the first
    float bounce = 1;       // the share that is kept of the speed across the surface
    float friction = 0;     // the share that is lost of the speed along it
};

// The order is part of the format.
using AnyAffector = std::variant<Force, Fade, Gradient, Growth, Spin, Jitter, Flipbook, Damping, Vortex, Obstacle>;

struct Affector {
    static constexpr TableId kTable{"AFFC", 1};

    std::uint32_t kind = 0;  // which of AnyAffector
    Index record = 0;        // in that kind's table
};

// Adds the affector's own record, and returns the reference to it.
Affector storeAffector(Writer& writer, const AnyAffector& affector);
AnyAffector loadAffector(const Pack& pack, const Affector& affector);

inline constexpr float kDefaultParticleStep = 1.0F / 60;

struct ParticleSystem {
    static constexpr TableId kTable{"PSYS", 1};

    Text name;
    BillboardStyle style;
    glm::vec2 size{100};
    std::uint32_t quota = 10;
    std::uint32_t carrierQuota = 3;  // of the particles that carry emitters
    Bool localSpace = false;         // particles follow the node after they are born
    float step = kDefaultParticleStep;
    Range<Emitter> emitters;
    Range<Affector> affectors;
};

// A particle system in the scene.
struct Effect {
    static constexpr TableId kTable{"EFCT", 1};

    Text name;
    Index node = 0;
    Index system = 0;
    std::uint32_t seed = 0;
    float warmUp = 0;  // seconds that it has run at time 0
};

}  // namespace ogrecook::pack
