#include "runtime/stage/entities.h"

#include <algorithm>
#include <glm/geometric.hpp>
#include <map>
#include <numbers>

#include "formats/base/parallel.h"

namespace ogrecook::runtime {
namespace {

constexpr std::size_t kEntitiesPerTask = 8;

struct ShownEntity {
    pack::Index entity = 0;
    std::span<const pack::Submesh> submeshes;
    std::size_t firstItem = 0;
};

float coveredPixels(const Item& item, const View& view) {
    const float distance = view.projection == pack::Projection::Perspective ? glm::distance(item.centre, view.eye) : 1;
    if (distance <= 0) return std::numeric_limits<float>::max();
    const float radius = item.radius * view.pixelsPerUnit() / distance;
    return std::numbers::pi_v<float> * radius * radius;
}

bool isLevelDue(float threshold, pack::LodMeasure measure, const Item& item, const View& view) {
    if (measure == pack::LodMeasure::Distance) return lodDistance(item, view) >= threshold;
    const float unit =
        measure == pack::LodMeasure::ScreenRatio ? static_cast<float>(view.pixels.width * view.pixels.height) : 1;
    return coveredPixels(item, view) <= threshold * unit;
}

pack::Range<pack::Submesh> levelFor(const pack::Pack& pack, const pack::Mesh& mesh, const Item& item,
                                    const View& view) {
    pack::Range<pack::Submesh> submeshes = mesh.submeshes;
    for (const pack::MeshLevel& level : pack[mesh.levels]) {
        if (!isLevelDue(level.threshold, mesh.lodMeasure, item, view)) break;
        submeshes = level.submeshes;
    }
    return submeshes;
}

// What the items of an entity have in common.
Item placedItem(const pack::Entity& entity, const pack::Mesh& mesh, pack::Transform world, const View& view) {
    if (entity.sky) world.position += view.eye;
    const glm::vec3 scale = glm::abs(world.scale);
    return {.transform = matrixOf(world),
            .space = entity.sky && view.fittedFarClip ? Space::Sky : Space::World,
            .queue = entity.queue,
            .centre = world.position,
            .radius = mesh.radius * std::max({scale.x, scale.y, scale.z}),
            .groups = true};
}

}  // namespace

float lodDistance(const Item& item, const View& view) {
    const glm::vec3 offset = item.centre - view.eye;
    return std::sqrt(std::max(glm::dot(offset, offset) - item.radius * item.radius, 0.0F));
}

Entities::Entities(const pack::Pack& pack, const Moment& moment, std::span<const std::unique_ptr<Part>> parts)
    : pack_(pack), moment_(moment), parts_(parts) {
    for (const pack::Entity& entity : pack.all<pack::Entity>()) {
        pack::Box box = pack.at<pack::Mesh>(entity.mesh).bounds;
        for (const auto& part : parts) part->poseBounds(moment, static_cast<pack::Index>(worldBounds_.size()), box);
        worldBounds_.push_back(entity.sky ? pack::Box{} : transformed(box, matrixOf(moment.nodes[entity.node])));
    }
}

pack::Box Entities::bounds() const {
    pack::Box all;
    for (const pack::Box& box : worldBounds_) all.add(box);
    return all;
}

void Entities::addItems(const View& view, std::vector<Item>& items) const {
    const std::span<const pack::Entity> entities = pack_.all<pack::Entity>();
    std::vector<ShownEntity> shown;
    for (pack::Index index = 0; index < entities.size(); ++index) {
        const pack::Entity& entity = entities[index];
        if (entity.sky ? !view.viewport.showsSkies : !view.sees(worldBounds_[index])) continue;
        const auto& mesh = pack_.at<pack::Mesh>(entity.mesh);
        const Item item = placedItem(entity, mesh, moment_.nodes[entity.node], view);
        if (entity.visibleDistance > 0 && glm::distance(item.centre, view.eye) > entity.visibleDistance + item.radius)
            continue;
        shown.push_back({index, pack_[levelFor(pack_, mesh, item, view)], items.size()});
        items.insert(items.end(), shown.back().submeshes.size(), item);
    }
    parallelRanges(shown.size(), kEntitiesPerTask, [&](std::size_t begin, std::size_t end) {
        for (const ShownEntity& each : std::span(shown).subspan(begin, end - begin))
            poseItems(each.entity, each.submeshes, std::span(items).subspan(each.firstItem, each.submeshes.size()));
    });
}

void Entities::poseItems(pack::Index entity, std::span<const pack::Submesh> submeshes, std::span<Item> items) const {
    const std::span<const pack::Index> overrides = pack_[pack_.at<pack::Entity>(entity).materials];
    std::map<pack::Index, const Vertices*> posed;  // submeshes may share a vertex set
    for (std::size_t index = 0; index < submeshes.size(); ++index) {
        const pack::Submesh& submesh = submeshes[index];
        Item& item = items[index];
        item.material =
            index < overrides.size() && overrides[index] != pack::kNone ? overrides[index] : submesh.material;
        item.geometry = geometryOf(pack_, submesh);
        if (parts_.empty()) continue;
        const std::span<const glm::vec3> rest = item.geometry.vertices.positions;
        const auto [known, isNew] = posed.try_emplace(submesh.vertexSet, &item.geometry.vertices);
        if (isNew) {
            for (const auto& part : parts_)
                part->poseVertices(moment_, entity, submesh.vertexSet, item.geometry.vertices);
        } else {
            item.geometry.vertices = *known->second;
        }
        // The sieve visits every vertex of the set, which does not pay for a small part of a shared one.
        item.sieved =
            item.geometry.vertices.positions.data() != rest.data() && rest.size() <= item.geometry.indices.size();
    }
}

}  // namespace ogrecook::runtime
