#include <glm/gtc/quaternion.hpp>
#include <utility>

#include "converters/cook/scene_parts.h"
#include "formats/base/text.h"
#include "formats/pack/transform.h"

namespace ogrecook {
namespace {

class NodeFinder {
public:
    NodeFinder(CookContext& context, const scene::Scene& scene) : context_(context) {
        for (size_t i = 0; i < scene.nodes.size(); ++i) {
            if (!scene.nodes[i].name.empty()) byName_.emplace(scene.nodes[i].name, i);
        }
    }

    // Reports a target that is missing, and gives kNone for it.
    pack::Index find(const scene::Target& target, const scene::Node& asker) const {
        if (const auto found = byName_.find(target.node); found != byName_.end()) return found->second;
        std::vector<std::string_view> names;
        if (context_.suggestsNames()) {
            for (const auto& each : byName_) names.push_back(each.first);
        }
        const std::string hint = didYouMean(target.node, names);
        context_.reportMissing("node", target.node, {target.place, fmt::format("node '{}'", asker.name)},
                               hint.empty() ? "a target is a node of the same scene" : hint);
        return pack::kNone;
    }

private:
    CookContext& context_;
    std::map<std::string_view, pack::Index> byName_;
};

pack::Transform worldTransformOf(std::span<const pack::Node> nodes, pack::Index index) {
    if (index == pack::kNone) return {};
    return pack::compose(worldTransformOf(nodes, nodes[index].parent), nodes[index].local);
}

// As in OGRE, the node takes the shortest turn, and a target node's world position is read as a point of the
// target's `space`.
void turnToward(std::span<pack::Node> nodes, pack::Index index, const Vec3& point, const scene::Target& target) {
    pack::Transform& local = nodes[index].local;
    const pack::Transform parent = worldTransformOf(nodes, nodes[index].parent);
    const pack::Transform world = pack::compose(parent, local);
    Vec3 direction = point - world.position;
    if (target.space == scene::Space::Parent) direction = parent.rotation * (point - local.position);
    if (target.space == scene::Space::Local) direction = world.rotation * point;
    local.rotation =
        glm::conjugate(parent.rotation) * pack::turnedToward(world.rotation, target.localDirection, direction);
}

}  // namespace

void cookNodes(PackBuilder& builder, const scene::Scene& scene) {
    for (const scene::Node& node : scene.nodes) {
        const scene::Transform& local = node.transform;
        builder.addNode(node.name, {local.position, local.rotation, local.scale}, node.parent.value_or(pack::kNone));
    }
    const NodeFinder finder(builder, scene);
    const std::span<pack::Node> records = builder.writer.all<pack::Node>();
    // OGRE moves the root only after all else has been aimed.
    const pack::Transform root = std::exchange(records.front().local, {});
    for (pack::Index index = 0; index < scene.nodes.size(); ++index) {
        const scene::Node& node = scene.nodes[index];
        if (const auto& look = node.lookTarget; look && look->node.empty()) {
            turnToward(records, index, look->point, *look);
        } else if (const pack::Index target = look ? finder.find(*look, node) : pack::kNone; target != pack::kNone) {
            turnToward(records, index, worldTransformOf(records, target).position, *look);
        }
        if (const auto& track = node.trackTarget) {
            records[index].trackTarget = finder.find(*track, node);
            records[index].trackDirection = track->localDirection;
            records[index].trackOffset = track->point;
        }
    }
    records.front().local = root;
}

}  // namespace ogrecook
