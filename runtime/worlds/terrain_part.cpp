#include <glm/geometric.hpp>

#include "runtime/worlds/parts.h"
#include "runtime/worlds/terrain_ground.h"

namespace ogrecook::runtime {
namespace {

class TerrainPart : public Part {
public:
    explicit TerrainPart(const pack::Pack& pack) {
        for (const pack::Terrain& terrain : pack.all<pack::Terrain>()) grounds_.emplace_back(pack, terrain);
    }

    void addBounds(const Moment& /*moment*/, pack::Box& bounds) override {
        for (const Ground& ground : grounds_) bounds.add(ground.bounds());
    }

    void addItems(const Moment& moment, const View& view, std::vector<Item>& items) override {
        for (const Ground& ground : grounds_) {
            const std::vector<TerrainTile> tiles = ground.tilesIn(view);
            if (tiles.empty()) continue;
            items.push_back({.geometry = ground.mesh(tiles, *moment.memory),
                             .material = ground.material(),
                             .centre = ground.bounds().centre(),
                             .radius = glm::length(ground.bounds().halfSize())});
        }
    }

private:
    std::vector<Ground> grounds_;
};

}  // namespace

std::unique_ptr<Part> makeTerrainPart(const pack::Pack& pack) {
    return pack.all<pack::Terrain>().empty() ? nullptr : std::make_unique<TerrainPart>(pack);
}

}  // namespace ogrecook::runtime
