#pragma once

#include "converters/cook/pack_builder.h"
#include "formats/quake3/entities.h"

namespace ogrecook::quake3 {

struct Viewpoint {
    std::string name;  // "spawn1", "spawn2"... then "intermission1"...
    Vec3 eye{0};
    Vec3 angles{0};  // as Entity::angles()
};

// Where players look from: the spawn points of every game type, those of teams after the others, then the views
// shown between matches.
std::vector<Viewpoint> viewpointsOf(std::span<const Entity> entities);

// With the game's field of view and near plane.
void addCameras(PackBuilder& builder, std::span<const Viewpoint> viewpoints);

}  // namespace ogrecook::quake3
