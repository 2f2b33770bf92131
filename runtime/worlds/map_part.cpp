#include <algorithm>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <numbers>

#include "runtime/worlds/map_sky.h"
#include "runtime/worlds/map_visibility.h"
#include "runtime/worlds/parts.h"

namespace ogrecook::runtime {
namespace {

// How much of the line from the eye to a point runs through fog, given how deep each lies in it. With the eye inside,
// a surface of the volume is wholly fogged. From outside, the first unit of depth is clear, as in the game.
float foggedShare(float eyeDepth, float pointDepth) {
    if (eyeDepth >= 0) return pointDepth >= 0 ? 1 : 0;
    return pointDepth >= 1 ? pointDepth / (pointDepth - eyeDepth) : 0;
}

std::span<const glm::vec2> fogCoordinates(std::span<const glm::vec3> positions, const pack::MapFog& fog,
                                          const View& view, FrameMemory& memory) {
    const std::span<glm::vec2> coordinates = memory.allocate<glm::vec2>(positions.size());
    const float eyeDepth = glm::dot(fog.surface, glm::vec4(view.eye, 1));
    const glm::vec2 scale(1 / (pack::kFogReach * fog.opaqueDistance), pack::kFogShareSpan);
    for (size_t i = 0; i < positions.size(); ++i) {
        const glm::vec4 point(positions[i], 1);
        const float distance = -(view.worldToView * point).z;
        coordinates[i] =
            pack::kFogMargin + scale * glm::vec2(distance, foggedShare(eyeDepth, glm::dot(fog.surface, point)));
    }
    return coordinates;
}

// One map in one view.
class MapPicture {
public:
    MapPicture(const pack::Pack& pack, const pack::Map& map, const View& view, FrameMemory& memory,
               std::vector<Item>& items)
        : pack_(pack), map_(map), view_(view), memory_(memory), items_(items) {}

    void add() {
        const std::vector<bool> visible = visibleSurfaces(pack_, map_, view_);
        for (const pack::MapBatch& batch : pack_[map_.batches]) {
            const auto& submesh = pack_.at<pack::Submesh>(batch.submesh);
            Geometry geometry = geometryOf(pack_, submesh);
            geometry.indices = visibleIndices(batch, geometry.indices, visible);
            if (batch.sky == pack::kNone) {
                addItem(geometry, submesh.material, batch.fog, Space::World);
            } else if (!geometry.indices.empty() && view_.viewport.showsSkies) {
                addSky(batch, geometry, submesh.material);
            }
        }
    }

private:
    std::span<const uint32_t> visibleIndices(const pack::MapBatch& batch, std::span<const uint32_t> all,
                                             const std::vector<bool>& visible) {
        const auto surfaces = pack_[map_.surfaces].subspan(batch.surfaces.first, batch.surfaces.count);
        size_t count = 0;
        for (size_t i = 0; i < surfaces.size(); ++i) {
            if (visible[batch.surfaces.first + i]) count += surfaces[i].indices.count;
        }
        if (count == 0 || count == all.size()) return all.first(count);

        const std::span<uint32_t> kept = memory_.allocate<uint32_t>(count);
        uint32_t* next = kept.data();
        for (size_t i = 0; i < surfaces.size(); ++i) {
            const pack::Range<uint32_t> range = surfaces[i].indices;
            if (visible[batch.surfaces.first + i]) next = std::copy_n(all.data() + range.first, range.count, next);
        }
        return kept;
    }

    void addSky(const pack::MapBatch& batch, const Geometry& windows, pack::Index cloudMaterial) {
        const pack::MapSky& sky = pack_[map_.skies][batch.sky];
        const std::span<const pack::Pass> layers = pack_[pack_.at<pack::Material>(cloudMaterial).passes];
        // The cube's size matters only to fog and turbulence. Its corners reach as far as the map does.
        const glm::vec3 farthest = glm::abs(view_.eye - map_.bounds.centre()) + map_.bounds.halfSize();
        const SkyCube cube(windows, layers.empty() ? pack::Culling::Clockwise : layers[0].raster.culling, view_.eye,
                           glm::length(farthest) / std::numbers::sqrt3_v<float>);
        for (size_t face = 0; face < sky.box.size(); ++face) {
            if (sky.box[face] == pack::kNone) continue;
            addItem(cube.boxFace(face, memory_), sky.box[face], pack::kNone, Space::Sky);
        }
        if (!layers.empty()) addItem(cube.clouds(sky.cloudHeight, memory_), cloudMaterial, batch.fog, Space::Sky);
    }

    void addItem(Geometry geometry, pack::Index material, pack::Index fog, Space space) {
        if (geometry.indices.empty()) return;
        if (fog != pack::kNone) {
            geometry.vertices.coordinates[pack::kMapFogSet] =
                fogCoordinates(geometry.vertices.positions, pack_[map_.fogs][fog], view_, memory_);
        }
        items_.push_back({.geometry = geometry,
                          .material = material,
                          .space = space,
                          .centre = map_.bounds.centre(),
                          .radius = glm::length(map_.bounds.halfSize())});
    }

    const pack::Pack& pack_;
    const pack::Map& map_;
    const View& view_;
    FrameMemory& memory_;
    std::vector<Item>& items_;
};

class MapPart : public Part {
public:
    explicit MapPart(const pack::Pack& pack) : pack_(pack) {
        for (const pack::Map& map : pack.all<pack::Map>()) validateMap(pack, map);
    }

    void addBounds(const Moment& /*moment*/, pack::Box& bounds) override {
        for (const pack::Map& map : pack_.all<pack::Map>()) bounds.add(map.bounds);
    }

    void addItems(const Moment& moment, const View& view, std::vector<Item>& items) override {
        for (const pack::Map& map : pack_.all<pack::Map>()) MapPicture(pack_, map, view, *moment.memory, items).add();
    }

private:
    const pack::Pack& pack_;
};

}  // namespace

std::unique_ptr<Part> makeMapPart(const pack::Pack& pack) {
    return pack.all<pack::Map>().empty() ? nullptr : std::make_unique<MapPart>(pack);
}

}  // namespace ogrecook::runtime
