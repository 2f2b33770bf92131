#include "converters/quake3/map_surfaces.h"

#include "formats/base/parallel.h"
#include "formats/base/text.h"

namespace ogrecook::quake3 {
namespace {

bezier::Vertex widened(const Vertex& vertex, const Vec3& normal, uint32_t overbright) {
    std::array<uint8_t, 4> colour = vertex.colour;
    brighten(colour.data(), overbright);
    return {vertex.position, normal, vertex.uv, vertex.lightmapUv, Vec4(colour[0], colour[1], colour[2], colour[3])};
}

std::vector<PlacedSurface> listSurfaces(const Bsp& map, const Looks& looks, bool worldOnly) {
    std::vector<PlacedSurface> placed;
    std::vector<bool> taken(map.surfaces.size());
    const auto place = [&](uint32_t number, bool ofWorld, const Vec3& origin) {
        const Surface& surface = map.surfaces[number];
        if (taken[number] || !surface.isDrawn() || looks.of(surface).kind == Look::Kind::Hidden) return;
        taken[number] = true;
        placed.push_back({number, ofWorld, origin, {}});
    };
    std::vector<bool> modelTaken(map.models.size());
    const auto placeModel = [&](uint32_t model, const Vec3& origin) {
        if (model >= map.models.size() || modelTaken[model]) return;
        modelTaken[model] = true;
        const Range range = map.models[model].surfaces;
        for (uint32_t i = 0; i < range.count; ++i) place(range.first + i, false, origin);
    };

    // Each brush model has a leaf too, outside the tree.
    const Range world = map.models[0].surfaces;
    for (const Leaf& leaf : map.leaves) {
        for (const uint32_t number : leaf.surfaces.of(map.leafSurfaces)) {
            if (number >= world.first && number - world.first < world.count) place(number, true, Vec3(0));
        }
    }
    if (map.leafSurfaces.empty()) placeModel(0, Vec3(0));
    if (worldOnly) return placed;
    for (const Entity& entity : map.entities) {
        const std::string_view model = entity["model"];
        if (!model.starts_with('*') || startsWithIgnoringCase(entity["classname"], "trigger_")) continue;
        const uint32_t number = parseNumber<uint32_t>(model.substr(1)).value_or(0);
        if (number > 0) placeModel(number, entity.vector("origin"));
    }
    return placed;
}

bezier::Patch patchOf(const Bsp& map, const Surface& surface, uint32_t overbright) {
    bezier::Patch patch{surface.patchColumns, surface.patchRows, {}};
    for (const Vertex& vertex : surface.vertices.of(map.vertices).first(size_t{patch.columns} * patch.rows)) {
        patch.controls.push_back(widened(vertex, Vec3(0), overbright));
    }
    return patch;
}

}  // namespace

std::vector<PlacedSurface> placeSurfaces(const Bsp& map, std::string_view file, const Looks& looks,
                                         const MapOptions& options) {
    std::vector<PlacedSurface> placed = listSurfaces(map, looks, options.worldOnly);
    std::vector<bezier::Patch> patches;
    std::vector<bezier::Grid*> grids;
    for (PlacedSurface& each : placed) {
        if (map.surfaces[each.number].type != SurfaceType::Patch) continue;
        patches.push_back(patchOf(map, map.surfaces[each.number], options.overbright));
        grids.push_back(&each.grid);
    }
    const std::vector<bezier::Segments> segments = bezier::chooseSegments(patches, options.curveTolerance);
    uint64_t vertexCount = 0;
    for (const bezier::Segments& each : segments) vertexCount += each.vertexCount();
    if (vertexCount > kMaxPatchVertices) {
        fail("bsp/limit", {std::string(file)},
             fmt::format("the patches need {} vertices, and the limit is {}", vertexCount, kMaxPatchVertices),
             "raise --curve-tolerance");
    }
    parallelFor(patches.size(), [&](size_t i) { *grids[i] = bezier::tessellate(patches[i], segments[i]); });
    return placed;
}

pack::MapSurface BatchGeometry::append(const Bsp& map, const PlacedSurface& placed, const LightmapPlace& lightmap,
                                       uint32_t overbright) {
    pack::MapSurface result{.indices = {static_cast<uint32_t>(indices.size())}, .inLeaves = placed.ofWorld};
    const auto firstVertex = static_cast<uint32_t>(positions.size());
    const auto addVertex = [&](const bezier::Vertex& vertex) {
        const glm::vec<4, uint8_t> colour(vertex.colour);
        result.bounds.add(positions.emplace_back(vertex.position + placed.origin));
        normals.push_back(vertex.normal);
        colours.push_back({colour.x, colour.y, colour.z, colour.w});
        uvs.push_back(vertex.uv);
        lightmapUvs.push_back(lightmap.offset + lightmap.scale * vertex.secondUv);
    };

    const Surface& surface = map.surfaces[placed.number];
    if (surface.type == SurfaceType::Patch) {
        for (const bezier::Vertex& vertex : placed.grid.vertices) addVertex(vertex);
        for (const uint32_t index : placed.grid.indices) indices.push_back(firstVertex + index);
    } else {
        // The game gives all of a polygon the normal of its plane, even where a compiler left that zero.
        const bool flat = surface.type == SurfaceType::Polygon;
        for (const Vertex& vertex : surface.vertices.of(map.vertices)) {
            addVertex(widened(vertex, flat ? surface.normal : vertex.normal, overbright));
        }
        const std::span<const uint32_t> clockwise = surface.indices.of(map.indices);
        for (size_t i = 0; i < clockwise.size(); i += 3) {
            for (const size_t corner : {1, 0, 2}) indices.push_back(firstVertex + clockwise[i + corner]);
        }
    }
    result.indices.count = indices.size() - result.indices.first;
    return result;
}

}  // namespace ogrecook::quake3
