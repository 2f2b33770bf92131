#include "converters/quake3/cook_map.h"

#include <glm/geometric.hpp>

#include "converters/quake3/lower_shader.h"
#include "converters/quake3/map_surfaces.h"
#include "converters/quake3/spawn_cameras.h"
#include "formats/base/paths.h"

namespace ogrecook::quake3 {
namespace {

// What surfaces must share to be drawn together. Batches are drawn in this order, so a sky in fog covers the same
// sky outside it, as in the game.
struct BatchKey {
    size_t look = 0;
    pack::Index lightmap = pack::kNone;
    bool fullBright = false;
    int32_t fog = -1;

    auto operator<=>(const BatchKey&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

struct Batch {
    BatchGeometry geometry;
    std::vector<pack::MapSurface> surfaces;
    std::vector<uint32_t> surfaceNumbers;
};

class MapCook {
public:
    MapCook(PackBuilder& builder, const Bsp& map, std::string_view file, const MapOptions& options)
        : builder_(builder),
          writer_(builder.writer),
          map_(map),
          file_(file),
          options_(options),
          files_(builder.resources, file),
          library_(files_.listScripts(), builder.resources, builder.diagnostics),
          looks_(resolveLooks(map, file, library_, files_, builder.diagnostics)),
          images_(builder, files_),
          cookedSurfaces_(map.surfaces.size(), pack::kNone) {}

    void cook() {
        record_.name = writer_.addText(stemOf(file_));
        record_.entities = writer_.addText(writeEntities(map_.entities));
        addFogs();
        addBatches(gatherBatches());
        addTree();
        writer_.add(record_);
        images_.decodeAll();
    }

private:
    void addFogs() {
        std::vector<pack::MapFog> fogs;
        for (const Fog& fog : map_.fogs) {
            const Shader* shader = library_.find(fog.shader.text());
            fogParameters_.push_back(shader != nullptr && shader->fog ? &*shader->fog : nullptr);
            pack::MapFog& cooked = fogs.emplace_back();
            if (fogParameters_.back() != nullptr) cooked.opaqueDistance = std::max(shader->fog->opaqueDistance, 1.0F);
            if (fog.brush < 0 || fog.visibleSide < 0) continue;
            const Plane& plane =
                map_.planes[map_.brushSides[map_.brushes[fog.brush].sides.first + fog.visibleSide].plane];
            cooked.surface = Vec4(-plane.normal, plane.distance);
        }
        record_.fogs = writer_.addArray(fogs);
    }

    std::map<BatchKey, Batch> gatherBatches() {
        Lightmaps lightmaps(map_, file_, options_.overbright, builder_, images_);
        std::map<BatchKey, Batch> batches;
        for (const PlacedSurface& placed : placeSurfaces(map_, file_, looks_, options_)) {
            const Surface& surface = map_.surfaces[placed.number];
            const Look& look = looks_.of(surface);
            const Shader* script = look.kind == Look::Kind::Script ? look.shader : nullptr;
            const LightmapPlace lightmap = lightmaps.placeOf(surface, script != nullptr && needsOwnLightmap(*script));
            const bool fogged = surface.fog >= 0 && fogParameters_[surface.fog] != nullptr;
            Batch& batch = batches[{looks_.ofReference[surface.shader], lightmap.texture,
                                    surface.lightmap == Surface::kFullBright, fogged ? surface.fog : -1}];

            pack::MapSurface cooked = batch.geometry.append(map_, placed, lightmap, options_.overbright);
            if (cooked.indices.count == 0) continue;
            pack::Box& box = cooked.bounds;
            const float reach = script != nullptr ? reachOfDeforms(*script, glm::distance(box.low, box.high)) : 0;
            box = {box.low - reach, box.high + reach};
            record_.bounds.add(box);
            batch.surfaces.push_back(cooked);
            batch.surfaceNumbers.push_back(placed.number);
        }
        return batches;
    }

    void addBatches(const std::map<BatchKey, Batch>& batches) {
        std::vector<pack::MapBatch> records;
        std::vector<pack::MapSurface> surfaces;
        std::vector<pack::MapSky> skies;
        for (const auto& [key, batch] : batches) {
            const Look& look = looks_.all[key.look];
            const FogParameters* fog = key.fog < 0 ? nullptr : fogParameters_[key.fog];
            const MaterialDraft material = lowerLook(look, {key.lightmap, key.fullBright, fog}, images_);
            const bool isSky = look.kind == Look::Kind::Script && look.shader->sky;
            if (batch.surfaces.empty() || (material.passList.empty() && !isSky)) continue;

            records.push_back(
                {addSubmesh(batch.geometry, addMaterial(writer_, look.name, material)),
                 {static_cast<pack::Index>(surfaces.size()), static_cast<uint32_t>(batch.surfaces.size())},
                 key.fog < 0 ? pack::kNone : static_cast<pack::Index>(key.fog),
                 isSky ? static_cast<pack::Index>(skies.size()) : pack::kNone});
            if (isSky) skies.push_back(cookSky(*look.shader->sky));
            for (size_t i = 0; i < batch.surfaces.size(); ++i) {
                cookedSurfaces_[batch.surfaceNumbers[i]] = surfaces.size();
                surfaces.push_back(batch.surfaces[i]);
            }
        }
        record_.batches = writer_.addArray(records);
        record_.surfaces = writer_.addArray(surfaces);
        record_.skies = writer_.addArray(skies);
    }

    pack::Index addSubmesh(const BatchGeometry& geometry, pack::Index material) {
        pack::VertexSet vertices{writer_.addStream(geometry.positions), writer_.addStream(geometry.normals),
                                 writer_.addStream(geometry.colours)};
        vertices.coordinates[pack::kMapTextureSet] = writer_.addStream(geometry.uvs);
        vertices.coordinates[pack::kMapLightmapSet] = writer_.addStream(geometry.lightmapUvs);
        return writer_.add(pack::Submesh{writer_.add(vertices), material, pack::Primitive::Triangles,
                                         writer_.addStream(geometry.indices)});
    }

    pack::MapSky cookSky(const SkyParameters& sky) {
        pack::MapSky cooked{.cloudHeight = sky.cloudHeight};
        const std::array<std::string, 6> names = skyBoxNames(sky);
        // Without its first face, the game draws no box.
        if (sky.box.name.empty() || !files_.findImage(names[0])) return cooked;
        for (size_t face = 0; face < names.size(); ++face) {
            cooked.box[face] = addMaterial(writer_, names[face], skyBoxMaterial(images_.named(names[face], true)));
        }
        return cooked;
    }

    void addTree() {
        std::vector<pack::MapNode> nodes;
        for (const Node& node : map_.nodes) {
            const Plane& plane = map_.planes[node.plane];
            nodes.push_back({Vec4(plane.normal, -plane.distance), node.children});
        }
        std::vector<pack::MapLeaf> leaves;
        std::vector<pack::Index> leafSurfaces;
        for (const Leaf& leaf : map_.leaves) {
            const auto first = static_cast<pack::Index>(leafSurfaces.size());
            for (const uint32_t number : leaf.surfaces.of(map_.leafSurfaces)) {
                if (cookedSurfaces_[number] != pack::kNone) leafSurfaces.push_back(cookedSurfaces_[number]);
            }
            leaves.push_back({leaf.cluster < 0 ? pack::kNone : static_cast<pack::Index>(leaf.cluster),
                              {first, static_cast<uint32_t>(leafSurfaces.size() - first)}});
        }
        record_.nodes = writer_.addArray(nodes);
        record_.leaves = writer_.addArray(leaves);
        record_.leafSurfaces = writer_.addArray(leafSurfaces);
        record_.visibility = writer_.addArray(map_.visibility.rows);
        record_.visibilityRowBytes = map_.visibility.rowBytes;
    }

    PackBuilder& builder_;
    pack::Writer& writer_;
    const Bsp& map_;
    std::string_view file_;
    const MapOptions& options_;
    GameFiles files_;
    ShaderLibrary library_;
    Looks looks_;
    MapImages images_;
    std::vector<const FogParameters*> fogParameters_;  // by the map's fog number
    std::vector<pack::Index> cookedSurfaces_;          // by the map's surface number
    pack::Map record_;
};

}  // namespace

void cookMap(PackBuilder& builder, ByteSpan bytes, std::string_view file, const MapOptions& options) {
    const Bsp map = readBsp(bytes, file, builder.diagnostics);
    MapCook(builder, map, file, options).cook();
    addCameras(builder, viewpointsOf(map.entities));
    builder.environment.up = Vec3(0, 0, 1);
}

}  // namespace ogrecook::quake3
