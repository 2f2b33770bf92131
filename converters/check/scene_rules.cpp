#include "converters/check/scene_rules.h"

#include "converters/check/model_rules.h"
#include "formats/scene/scene_file.h"

namespace ogrecook::check {

void checkSceneFile(const Blob& contents, const Resources& resources, EngineVersion /*version*/, CheckedFile& file) {
    const scene::Scene scene = scene::readScene(contents, file.name(), file.diagnostics);
    const auto refer = [&](std::string_view kind, const std::string& name, const Place& place) {
        if (name.empty()) return;
        // A mesh answers for its own texture coordinates.
        file.assetReferences.push_back({kind, name, "this scene", ~0ULL, place});
        referToSource(file.assetReferences.back(), resources);
    };
    for (const scene::Node& node : scene.nodes) {
        for (const scene::Entity& entity : node.entities) {
            refer("mesh", entity.mesh, entity.place);
            refer("material", entity.material, entity.place);
            for (const scene::SubEntity& part : entity.subEntities) refer("material", part.material, part.place);
        }
        for (const scene::ParticleSystem& system : node.particleSystems) {
            refer("particle_system", system.templateName, system.place);
            refer("material", system.material, system.place);
        }
        for (const scene::Plane& plane : node.planes) refer("material", plane.material, plane.place);
        for (const scene::BillboardSet& set : node.billboardSets) refer("material", set.material, set.place);
    }
    for (const scene::Sky& sky : scene.skies) refer("material", sky.material, sky.place);
}

}  // namespace ogrecook::check
