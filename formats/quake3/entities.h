#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "formats/base/diagnostic.h"
#include "formats/base/math.h"

namespace ogrecook::quake3 {

// A thing in a map: a spawn point, a door, a weapon. Stored as `{ "key" "value" ... }`.
struct Entity {
    std::vector<std::pair<std::string, std::string>> properties;

    // Keys ignore letter case. Empty if there is none.
    std::string_view operator[](std::string_view key) const;
    // Up to three numbers; those that are absent are zero.
    Vec3 vector(std::string_view key) const;
    // Pitch (downwards), yaw and roll in degrees, from "angles" or else "angle".
    Vec3 angles() const;
};

// Reads up to the first zero byte. A fault is the warning bsp/entities at `place`; the entities before it are kept.
std::vector<Entity> readEntities(std::string_view text, const Place& place, Diagnostics& diagnostics);

std::string writeEntities(std::span<const Entity> entities);

}  // namespace ogrecook::quake3
