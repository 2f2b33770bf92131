#include "runtime/stage/nodes.h"

#include <algorithm>

#include "formats/pack/transform.h"

namespace ogrecook::runtime {

std::vector<pack::Transform> worldTransforms(const pack::Pack& pack, std::span<const pack::Transform> local) {
    const std::span<const pack::Node> nodes = pack.all<pack::Node>();
    std::vector<pack::Transform> world(nodes.size());
    const auto place = [&](std::size_t index) {
        const pack::Index parent = nodes[index].parent;
        world[index] = parent == pack::kNone ? local[index] : compose(world[parent], local[index]);
    };
    for (std::size_t index = 0; index < nodes.size(); ++index) place(index);
    if (std::ranges::all_of(nodes, [](const pack::Node& node) { return node.trackTarget == pack::kNone; }))
        return world;

    // A target may come later in the table, so this takes a second round.
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        place(index);
        const pack::Node& node = nodes[index];
        if (node.trackTarget == pack::kNone) continue;
        const glm::vec3 toTarget = world[node.trackTarget].position + node.trackOffset - world[index].position;
        world[index].rotation = pack::turnedToward(world[index].rotation, node.trackDirection, toTarget);
    }
    return world;
}

}  // namespace ogrecook::runtime
