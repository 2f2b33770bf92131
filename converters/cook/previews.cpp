#include <glm/gtc/quaternion.hpp>

#include "converters/cook/cook_scene.h"
#include "converters/cook/surface.h"
#include "formats/base/paths.h"

namespace ogrecook {
namespace {

// Faces the origin from the front, far enough away to see so much in a picture of 4:3 or wider.
void addPreviewCamera(PackBuilder& builder, Vec2 extent, float depth) {
    constexpr float kFieldOfView = 0.35F;  // narrow, so that the outer shapes look like the inner ones
    const float height = std::max(extent.y, extent.x * 3 / 4);
    pack::Camera camera;
    camera.fieldOfView = kFieldOfView;
    camera.node = builder.addNode("camera", {.position = {0, 0, depth + height / 2 / std::tan(kFieldOfView / 2)}});
    builder.writer.add(camera);
}

}  // namespace

void lightForPreview(pack::Environment& environment) {
    environment.ambient = Vec3(0.3F);
    environment.headlight = true;
}

CookedEntity cookBareModel(PackBuilder& builder, std::string_view file, Model model) {
    const std::string_view name = fileNameOf(file);
    const CookedMesh& mesh = builder.meshes.add(name, file, std::move(model));
    builder.meshes.dress(mesh);
    lightForPreview(builder.environment);
    const pack::Index node = builder.addNode(name);
    return {nullptr, &mesh, node, builder.addEntity(name, node, mesh.index)};
}

void cookMaterialPreview(PackBuilder& builder, std::span<const std::string> names, std::string_view file) {
    constexpr float kPitch = 120;  // from one shape to the next
    constexpr float kCubeSide = 68;
    constexpr float kSphereRadius = 50;
    std::vector<pack::Index> materials;
    for (const std::string& name : names)
        materials.push_back(builder.materials.named(name, {Place{std::string(file)}, "the preview"}));
    const pack::Index cube = addSurface(builder.writer, "cube", cubeSurface(kCubeSide), materials.front());
    const pack::Index sphere =
        addSurface(builder.writer, "sphere", sphereSurface(kSphereRadius, 48), materials.front());
    const Quat tilt = glm::angleAxis(0.45F, Vec3(1, 0, 0)) * glm::angleAxis(-0.6F, Vec3(0, 1, 0));
    const Quat seamBehind = glm::angleAxis(kPi, Vec3(0, 1, 0));

    // A cell is two shapes wide, and the sheet about 4:3.
    const auto columns =
        static_cast<size_t>(std::max(1L, std::lround(std::sqrt(static_cast<float>(names.size()) * 2 / 3))));
    const size_t rows = (names.size() + columns - 1) / columns;
    const Vec2 extent = Vec2(2 * columns, rows) * kPitch;
    for (size_t i = 0; i < names.size(); ++i) {
        const size_t row = i / columns;
        const Vec2 fromCorner = Vec2(2 * (i % columns) + 1, static_cast<float>(row) + 0.5F) * kPitch;
        const Vec3 middle(fromCorner.x - extent.x / 2, extent.y / 2 - fromCorner.y, 0);
        const Vec3 aside(kPitch / 2, 0, 0);
        pack::Entity settings;
        settings.materials = builder.writer.addArray(std::array{materials[i]});
        builder.addEntity(names[i], builder.addNode(names[i], {middle - aside, tilt}), cube, settings);
        builder.addEntity(names[i], builder.addNode(names[i], {middle + aside, seamBehind}), sphere, settings);
    }
    addPreviewCamera(builder, extent, kPitch / 2);
    lightForPreview(builder.environment);
    builder.environment.background = kPreviewBackground;
}

}  // namespace ogrecook
