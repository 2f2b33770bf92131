#include <map>

#include "converters/quake3/inspect.h"
#include "converters/quake3/spawn_cameras.h"
#include "formats/quake3/bsp.h"

namespace ogrecook::quake3 {
namespace {

Value tripleOf(const Vec3& vector) { return Value::array({vector.x, vector.y, vector.z}); }

void describeSurfaces(const Bsp& map, Value& facts) {
    std::map<SurfaceType, size_t> counts;
    std::set<std::string_view> shaders;
    size_t triangles = 0;
    for (const Surface& surface : map.surfaces) {
        ++counts[surface.type];
        if (!surface.isDrawn()) continue;
        shaders.insert(map.shaders[surface.shader].name.text());
        if (surface.hasTriangles()) triangles += surface.indices.count / 3;
    }
    facts.set("surfaces", Value::object({{"polygons", counts[SurfaceType::Polygon]},
                                         {"meshes", counts[SurfaceType::Mesh]},
                                         {"patches", counts[SurfaceType::Patch]},
                                         {"flares", counts[SurfaceType::Flare]}}));
    facts.set("vertices", map.vertices.size());
    facts.set("triangles_without_patches", triangles);
    facts.set("lightmaps", map.lightmapCount());
    facts.set("external_lightmaps", map.externalLightmaps().size());
    facts.set("shaders", Value::arrayOf(shaders));
}

void describeEntities(const Bsp& map, Value& facts) {
    std::map<std::string_view, size_t> counts;
    for (const Entity& entity : map.entities) ++counts[entity["classname"]];
    Value classes = Value::array();
    for (const auto& [name, count] : counts) classes.push(Value::object({{"class", name}, {"count", count}}));
    facts.set("entities", std::move(classes));

    Value cameras = Value::array();
    for (const Viewpoint& each : viewpointsOf(map.entities)) {
        cameras.push(Value::object(
            {{"name", each.name}, {"eye", tripleOf(each.eye)}, {"yaw", each.angles.y}, {"pitch", each.angles.x}}));
    }
    facts.set("cameras", std::move(cameras));
}

}  // namespace

Value describeMap(ByteSpan bytes, std::string_view file, Diagnostics& diagnostics) {
    const Bsp map = readBsp(bytes, file, diagnostics);
    Value facts = Value::object({{"type", "map"}, {"version", map.version}});
    if (!map.entities.empty() && !map.entities[0]["message"].empty()) facts.set("title", map.entities[0]["message"]);
    facts.set("bounds",
              Value::object({{"min", tripleOf(map.models[0].minimum)}, {"max", tripleOf(map.models[0].maximum)}}));
    facts.set("nodes", map.nodes.size());
    facts.set("leaves", map.leaves.size());
    facts.set("visibility_clusters", map.visibility.clusterCount);
    facts.set("brush_models", map.models.size() - 1);
    facts.set("fogs", map.fogs.size());
    describeSurfaces(map, facts);
    describeEntities(map, facts);
    return facts;
}

}  // namespace ogrecook::quake3
