#pragma once

// From OGRE's particle scripts to the pack's records.

#include "converters/cook/pack_builder.h"
#include "formats/pack/particles.h"
#include "formats/script/object.h"

namespace ogrecook {

// Reads the settings of one object of a script. Each gives `fallback` where the object has no such line.
class Settings {
public:
    explicit Settings(const script::Object& object) : object_(object) {}

    float real(std::string_view keyword, float fallback) const;
    float radians(std::string_view keyword, float fallbackDegrees) const {
        return real(keyword, fallbackDegrees) * kPi / 180;
    }
    uint32_t integer(std::string_view keyword, uint32_t fallback) const;
    bool flag(std::string_view keyword) const;
    Vec3 vector(std::string_view keyword, Vec3 fallback) const;
    // Of unit length; also `fallback` for a line of zeros.
    Vec3 direction(std::string_view keyword, Vec3 fallback) const;
    std::string text(std::string_view keyword) const;

private:
    const script::Object& object_;
};

// The place of a billboard's position on its quad, by any spelling of a script or a scene: "top_left", "topLeft".
std::optional<Vec2> billboardOriginNamed(std::string_view name);
// Likewise: "oriented_self", "orientedSelf".
std::optional<pack::Facing> billboardFacingNamed(std::string_view name);

// Nothing for a type that is not known. `carries` is left to the caller.
std::optional<pack::Emitter> lowerEmitter(const script::Object& emitter);
std::optional<pack::AnyAffector> lowerAffector(const script::Object& affector, CookContext& context,
                                               const std::string& who);

// Adds the system with its emitters and affectors. `material`, unless empty, replaces the script's.
pack::Index addParticleSystem(PackBuilder& builder, const script::Object& system, std::string_view material);

}  // namespace ogrecook
