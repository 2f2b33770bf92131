#include "converters/cook/scene_parts.h"
#include "converters/cook/surface.h"
#include "formats/base/text.h"

namespace ogrecook {
namespace {

constexpr size_t kMaxViewports = 64;

// The shapes that OGRE has without a file.
bool isPrefab(std::string_view name) {
    return name == "Prefab_Cube" || name == "Prefab_Sphere" || name == "Prefab_Plane";
}

Surface prefabNamed(std::string_view name) {
    if (name == "Prefab_Cube") return cubeSurface(100);
    if (name == "Prefab_Sphere") return sphereSurface(50, 16);
    scene::Plane plane;
    plane.size = Vec2(200);
    plane.hasNormals = true;
    return planeSurface(plane);
}

pack::Entity entitySettingsOf(const scene::Attachment& attachment) {
    constexpr float kLastQueue = 105;
    pack::Entity settings;
    if (const scene::Property* queue = scene::findProperty(attachment.properties, "renderQueue")) {
        if (queue->real() < 0 || queue->real() > kLastQueue)
            queue->refuse(fmt::format("a number from 0 to {}", kLastQueue));
        settings.queue = static_cast<uint32_t>(queue->real());
    }
    return settings;
}

class SceneCook {
public:
    SceneCook(PackBuilder& builder, const scene::Scene& scene) : builder_(builder), scene_(scene) {}

    std::vector<CookedEntity> run() {
        cookNodes(builder_, scene_);
        for (pack::Index index = 0; index < scene_.nodes.size(); ++index) {
            const scene::Node& node = scene_.nodes[index];
            addVisible(node.entities, index);
            addVisible(node.planes, index);
            addVisible(node.lights, index);
            for (const scene::Camera& camera : node.cameras) add(camera, index);
            cookPatch(builder_, node, index);
        }
        for (const scene::Sky& sky : scene_.skies) cookSky(builder_, sky);
        setEnvironment();
        for (const scene::Property& property : scene_.properties) {
            if (property.name.starts_with("viewport")) addViewport(property);
        }
        return std::move(entities_);
    }

private:
    template <class Attachments>
    void addVisible(const Attachments& attachments, pack::Index node) {
        for (const auto& attachment : attachments) {
            if (attachment.visible) add(attachment, node);
        }
    }

    void add(const scene::Entity& entity, pack::Index node) {
        const Referrer referrer{entity.place, fmt::format("entity '{}'", entity.name)};
        pack::Entity settings = entitySettingsOf(entity);
        settings.visibleDistance = entity.renderingDistance;
        pack::Index mesh = 0;
        if (isPrefab(entity.mesh)) {
            const pack::Index material = builder_.materials.named(entity.material, referrer);
            const auto [prefab, isNew] = prefabs_.try_emplace(entity.mesh);
            if (isNew) prefab->second = addSurface(builder_.writer, entity.mesh, prefabNamed(entity.mesh), material);
            settings.materials = builder_.writer.addArray(std::array{material});
            mesh = prefab->second;
        } else if (const CookedMesh* cooked = builder_.meshes.named(entity.mesh, referrer)) {
            settings.materials = builder_.meshes.dress(*cooked, overridesOf(entity, *cooked, referrer));
            mesh = cooked->index;
            entities_.push_back(
                {&entity, cooked, node, static_cast<pack::Index>(builder_.writer.all<pack::Entity>().size())});
        } else {
            mesh = builder_.meshes.placeholder();
        }
        builder_.addEntity(entity.name, node, mesh, settings);
    }

    std::vector<pack::Index> overridesOf(const scene::Entity& entity, const CookedMesh& mesh,
                                         const Referrer& referrer) {
        std::vector<pack::Index> overrides(mesh.model.mesh->subMeshes.size(), pack::kNone);
        for (const scene::SubEntity& part : entity.subEntities) {
            if (part.index >= overrides.size())
                fail("scene/bad-subentity", part.place,
                     fmt::format("there is no submesh {}: '{}' has {}", part.index, mesh.name, overrides.size()));
            overrides[part.index] = builder_.materials.named(part.material, {part.place, referrer.who});
        }
        for (pack::Index& material : overrides) {
            if (material == pack::kNone && !entity.material.empty())
                material = builder_.materials.named(entity.material, referrer);
        }
        return overrides;
    }

    void add(const scene::Plane& plane, pack::Index node) {
        const pack::Index material =
            builder_.materials.named(plane.material, {plane.place, fmt::format("plane '{}'", plane.name)});
        builder_.addEntity(plane.name, node, addSurface(builder_.writer, plane.name, planeSurface(plane), material),
                           entitySettingsOf(plane));
    }

    void add(const scene::Light& light, pack::Index node) {
        pack::Light record;
        record.name = builder_.writer.addText(light.name);
        record.node = node;
        if (light.type == scene::LightType::Directional) record.type = pack::LightType::Directional;
        if (light.type == scene::LightType::Spot) record.type = pack::LightType::Spot;
        record.diffuse = light.diffuse;
        record.specular = light.specular;
        record.range = light.range;
        record.attenuation = light.attenuation;
        record.spotAngle = light.outerAngle;
        record.spotFalloff = light.falloff;
        builder_.writer.add(record);
    }

    void add(const scene::Camera& camera, pack::Index node) {
        pack::Camera record;
        record.name = builder_.writer.addText(camera.name);
        record.node = node;
        if (camera.orthographic) record.projection = pack::Projection::Orthographic;
        record.fieldOfView = camera.fieldOfView;
        record.orthographicHeight = camera.orthographicHeight;
        record.nearClip = camera.nearClip;
        record.farClip = camera.farClip;
        builder_.writer.add(record);
        cameraNames_.emplace_back(camera.name);
    }

    pack::Index cameraNamed(std::string_view name, const scene::Property& asker) {
        const auto found = std::ranges::find(cameraNames_, name);
        if (found != cameraNames_.end()) return found - cameraNames_.begin();
        builder_.reportMissing("camera", name, {asker.place, fmt::format("the property '{}'", asker.name)},
                               fmt::format("the scene's cameras are: {}", join(cameraNames_, ", ")));
        return pack::kNone;
    }

    void setEnvironment() {
        using enum pack::FogMode;
        constexpr std::array kFogModes{None, Linear, Exponential, ExponentialSquared};
        const scene::Fog& fog = scene_.fog;
        pack::Environment& environment = builder_.environment;
        environment.ambient = scene_.ambient;
        environment.background = scene_.background;
        environment.fog = {kFogModes[static_cast<size_t>(fog.mode)], fog.colour, fog.density, fog.start, fog.end};
        if (const scene::Property* camera = scene::findProperty(scene_.properties, "camera"))
            environment.camera = cameraNamed(camera->data, *camera);
    }

    // "camera=Top; rect=0.5 0 0.5 0.5; background=0 0 0.2; overlays=off"
    void addViewport(const scene::Property& property) {
        if (builder_.writer.all<pack::Viewport>().size() == kMaxViewports)
            fail("scene/too-many-viewports", property.place,
                 fmt::format("a scene has at most {} viewports", kMaxViewports));
        pack::Viewport viewport;
        viewport.background = scene_.background;
        for (const std::string_view part : split(property.data, ';')) {
            const size_t sign = std::min(part.find('='), part.size());
            const std::string_view key = trim(part.substr(0, sign));
            const scene::Property setting{fmt::format("{}: {}", property.name, key),
                                          std::string(trim(part.substr(std::min(sign + 1, part.size())))),
                                          property.place};
            if (key == "camera") {
                viewport.camera = cameraNamed(setting.data, property);
            } else if (key == "rect") {
                const std::vector<float> sides = setting.reals(4);
                viewport.rectangle = {sides[0], sides[1], sides[2], sides[3]};
                if (sides[2] <= 0 || sides[3] <= 0) setting.refuse("a width and a height above 0");
            } else if (key == "background") {
                const std::vector<float> colour = setting.reals(3);
                viewport.background = {colour[0], colour[1], colour[2]};
            } else if (key == "clear" || key == "skies" || key == "overlays") {
                (key == "clear"   ? viewport.clears
                 : key == "skies" ? viewport.showsSkies
                                  : viewport.showsOverlays) = setting.flag();
            } else if (!key.empty()) {
                property.refuse(
                    fmt::format("camera, rect, background, clear, skies or overlays in place of '{}'", key));
            }
        }
        builder_.writer.add(viewport);
    }

    PackBuilder& builder_;
    const scene::Scene& scene_;
    std::vector<CookedEntity> entities_;
    std::vector<std::string_view> cameraNames_;
    std::map<std::string_view, pack::Index> prefabs_;
};

}  // namespace

std::vector<CookedEntity> cookScene(PackBuilder& builder, const scene::Scene& scene) {
    return SceneCook(builder, scene).run();
}

}  // namespace ogrecook
