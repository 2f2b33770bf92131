#pragma once

#include "runtime/stage/view.h"

namespace ogrecook::runtime {

// A light in view space.
struct ViewLight {
    pack::Light light;
    glm::vec3 position{0};
    glm::vec3 direction{0, 0, -1};  // in which it shines
    float spotCosine = 0;           // of half its cone
};

using LightGroup = std::vector<const ViewLight*>;

std::vector<ViewLight> lightsIn(const pack::Pack& pack, const View& view, std::span<const pack::Transform> nodes);

// Up to `most` of the lights that reach a sphere in view space: directional ones, then the others from the nearest.
LightGroup lightsReaching(std::span<const ViewLight> lights, const glm::vec3& centre, float radius, std::size_t most);

// The lights for each time that a pass is drawn, which may be never.
std::vector<LightGroup> lightGroupsOf(const pack::Lighting& lighting, const LightGroup& reaching);

}  // namespace ogrecook::runtime
