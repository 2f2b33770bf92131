#include "runtime/stage/nodes.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "runtime/stage/space.h"

namespace ogrecook::runtime {
namespace {

void faceTarget(pack::Transform& world, const pack::Node& node, const glm::vec3& target, const glm::vec3& up) {
    const glm::vec3 direction = unitOrZero(target - world.position);
    if (direction == glm::vec3(0)) return;
    world.rotation = lookRotation(direction, up) * glm::inverse(lookRotation(node.trackDirection, {0, 1, 0}));
}

}  // namespace

std::vector<pack::Transform> worldTransforms(const pack::Pack& pack, std::span<const pack::Transform> local) {
    const std::span<const pack::Node> nodes = pack.all<pack::Node>();
    std::vector<pack::Transform> world(nodes.size());
    const auto place = [&](std::size_t index) {
        const pack::Index parent = nodes[index].parent;
        world[index] = parent == pack::kNone ? local[index] : compose(world[parent], local[index]);
    };
    for (std::size_t index = 0; index < nodes.size(); ++index) place(index);
    if (std::ranges::all_of(nodes, [](const pack::Node& node) { return node.trackTarget == pack::kNone; })) return world;

    // A target may come later in the table, so this takes a second round.
    const glm::vec3 up = pack::environmentOf(pack).up;
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        place(index);
        const pack::Node& node = nodes[index];
        if (node.trackTarget != pack::kNone)
            faceTarget(world[index], node, compose(world[node.trackTarget], {node.trackOffset}).position, up);
    }
    return world;
}

}  // namespace ogrecook::runtime
