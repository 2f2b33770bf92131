#include "runtime/stage/lights.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace ogrecook::runtime {
namespace {

constexpr std::size_t kMaxLightsAtOnce = 8;  // as in fixed-function OpenGL

float distanceFrom(const ViewLight& source, const glm::vec3& point) {
    return source.light.type == pack::LightType::Directional ? 0 : glm::distance(source.position, point);
}

bool reaches(const ViewLight& source, const glm::vec3& centre, float radius) {
    const float distance = distanceFrom(source, centre);
    if (!(distance <= source.light.range + radius)) return false;
    if (source.light.type != pack::LightType::Spot || distance <= radius) return true;
    const float cosine = glm::dot(centre - source.position, source.direction) / distance;
    return std::acos(std::clamp(cosine, -1.0F, 1.0F)) <= std::asin(radius / distance) + source.light.spotAngle / 2;
}

}  // namespace

std::vector<ViewLight> lightsIn(const pack::Pack& pack, const View& view, std::span<const pack::Transform> nodes) {
    std::vector<ViewLight> lights;
    if (const pack::Environment environment = pack::environmentOf(pack); environment.headlight) {
        // No brighter than leaves a white model its shape.
        const pack::Light light{
            .type = pack::LightType::Directional, .diffuse = 1.0F - environment.ambient, .specular = glm::vec3(1)};
        lights.push_back({.light = light, .direction = glm::normalize(glm::vec3(0.35F, -0.45F, -1))});
    }
    for (const pack::Light& light : pack.all<pack::Light>()) {
        const pack::Transform& node = nodes[light.node];
        const bool everywhere = light.type == pack::LightType::Directional;
        if (!everywhere && !view.frustum.touches({node.position - light.range, node.position + light.range})) continue;
        lights.push_back({light, view.worldToView * glm::vec4(node.position, 1),
                          unitOrZero(view.worldToView * glm::vec4(node.rotation * glm::vec3(0, 0, -1), 0)),
                          std::cos(light.spotAngle / 2)});
    }
    return lights;
}

LightGroup lightsReaching(std::span<const ViewLight> lights, const glm::vec3& centre, float radius, std::size_t most) {
    std::vector<std::pair<float, const ViewLight*>> byDistance;
    for (const ViewLight& light : lights) {
        if (light.light.type == pack::LightType::Directional || reaches(light, centre, radius))
            byDistance.emplace_back(distanceFrom(light, centre), &light);
    }
    LightGroup reaching(std::min(most, byDistance.size()));
    std::ranges::partial_sort(byDistance, byDistance.begin() + static_cast<std::ptrdiff_t>(reaching.size()));
    for (std::size_t rank = 0; rank < reaching.size(); ++rank) reaching[rank] = byDistance[rank].second;
    return reaching;
}

std::vector<LightGroup> lightGroupsOf(const pack::Lighting& lighting, const LightGroup& reaching) {
    if (lighting.firstLight > 0 && lighting.firstLight >= reaching.size()) return {};
    const bool iterates = lighting.lightsPerIteration > 0;
    const std::size_t end = std::min(reaching.size(), std::size_t{lighting.firstLight} + lighting.maxLights);

    std::vector<LightGroup> groups(iterates ? 0 : 1);
    std::size_t taken = 0;
    for (std::size_t index = lighting.firstLight; index < end; ++index) {
        const ViewLight* light = reaching[index];
        if (((lighting.lightTypes >> static_cast<unsigned>(light->light.type)) & 1U) == 0) continue;
        if (iterates && taken++ % lighting.lightsPerIteration == 0) groups.emplace_back();
        if (groups.back().size() < kMaxLightsAtOnce) groups.back().push_back(light);
    }
    return groups;
}

}  // namespace ogrecook::runtime
