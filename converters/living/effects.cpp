#include <glm/geometric.hpp>

#include "converters/living/living.h"
#include "converters/living/particle_script.h"
#include "formats/base/hash.h"
#include "formats/base/text.h"
#include "formats/script/library.h"

namespace ogrecook {
namespace {

// Cooks each particle system that is asked for once.
class SystemTable {
public:
    explicit SystemTable(PackBuilder& builder) : builder_(builder) {}

    // One that is missing is reported, and gives kNone.
    pack::Index named(const std::string& name, const std::string& material, const Referrer& referrer) {
        if (const auto found = cooked_.find({name, material}); found != cooked_.end()) return found->second;
        const script::Object* system = builder_.scripts().find("particle_system", name, builder_.diagnostics);
        if (system) return cooked_[{name, material}] = addParticleSystem(builder_, *system, material);
        builder_.reportMissing("particle_system", name, referrer,
                               didYouMean(name, builder_.scripts().namesOf("particle_system")));
        return pack::kNone;
    }

private:
    PackBuilder& builder_;
    std::map<std::pair<std::string, std::string>, pack::Index> cooked_;
};

// From names, so that an effect looks the same when others come and go.
uint32_t seedOf(std::string_view name) { return static_cast<uint32_t>(hash64(asBytes(name))); }

void addEffect(PackBuilder& builder, SystemTable& systems, const scene::ParticleSystem& source, const scene::Node& node,
               pack::Index nodeIndex) {
    const Referrer referrer{source.place, fmt::format("node '{}'", node.name)};
    pack::Effect effect{.name = builder.writer.addText(source.name),
                        .node = nodeIndex,
                        .system = systems.named(source.templateName, source.material, referrer),
                        .seed = seedOf(node.name + "/" + source.name)};
    if (const scene::Property* seed = findProperty(source.properties, "seed")) effect.seed = seedOf(seed->data);
    if (const scene::Property* warmUp = findProperty(source.properties, "warmUp")) effect.warmUp = warmUp->real();
    if (effect.system != pack::kNone) builder.writer.add(effect);
}

pack::BillboardStyle styleOfSet(const scene::BillboardSet& set) {
    const std::optional<pack::Facing> facing = billboardFacingNamed(set.type);
    const std::optional<Vec2> origin = billboardOriginNamed(set.origin);
    if (!facing) {
        fail("scene/bad-billboard", set.place, fmt::format("'{}' is no type of billboard", set.type),
             "use point, orientedCommon, orientedSelf, perpendicularCommon or perpendicularSelf");
    }
    if (!origin) {
        fail("scene/bad-billboard", set.place, fmt::format("'{}' is no origin of a billboard", set.origin),
             "use center, left, right, topLeft, topCenter, topRight, bottomLeft, bottomCenter or bottomRight");
    }
    pack::BillboardStyle style{.facing = *facing, .origin = *origin, .turnsCorners = true, .sorted = true};
    // Trees and flames stand upright unless told otherwise.
    if (style.facing == pack::Facing::AlongCommon) style.commonDirection = {0, 1, 0};
    const auto readDirection = [&](std::string_view name, Vec3& direction) {
        const scene::Property* property = findProperty(set.properties, name);
        if (!property) return;
        const std::vector<float> values = property->reals(3);
        direction = {values[0], values[1], values[2]};
        if (!std::isnormal(glm::length(direction))) property->refuse("a direction");
        direction = glm::normalize(direction);
    };
    readDirection("commonDirection", style.commonDirection);
    readDirection("commonUpVector", style.commonUp);
    if (const scene::Property* accurate = findProperty(set.properties, "accurateFacing"))
        style.facesEye = accurate->flag();
    return style;
}

void addBillboardSet(PackBuilder& builder, const scene::BillboardSet& set, pack::Index node) {
    pack::BillboardStyle style = styleOfSet(set);
    style.material = builder.materials.named(set.material, {set.place, fmt::format("billboard set '{}'", set.name)});
    std::vector<pack::Billboard> billboards;
    billboards.reserve(set.billboards.size());
    for (const scene::Billboard& source : set.billboards) {
        const Vec3 up = source.rotation * Vec3(0, 1, 0);
        billboards.push_back(
            {.position = source.position,
             .rotation = style.facing == pack::Facing::Camera ? std::atan2(up.x, up.y) : 0,
             .direction = style.facing == pack::Facing::AcrossOwn ? source.rotation * Vec3(0, 0, 1) : up,
             .colour = source.colour,
             .size = source.size.value_or(set.size)});
    }
    builder.writer.add(
        pack::BillboardSet{builder.writer.addText(set.name), node, style, builder.writer.addArray(billboards)});
}

// Roughly how far to either side the particles get, leaving affectors out.
float sidewaysReach(pack::Writer& writer, pack::Index index) {
    const pack::ParticleSystem system = writer.all<pack::ParticleSystem>()[index];
    float reach = 0;
    for (const pack::Emitter& emitter :
         writer.all<pack::Emitter>().subspan(system.emitters.first, system.emitters.count)) {
        const float slant = std::min(1.0F, std::abs(emitter.direction.x) + emitter.coneAngle);
        const float extent = emitter.shape == pack::EmitterShape::Point ? 0 : emitter.size.x / 2;
        reach = std::max(reach, std::abs(emitter.position.x) + extent + slant * emitter.speed.to * emitter.lifetime.to);
    }
    return reach + system.size.x;
}

// Rain and snow vanish in a view of the whole of them, and are meant to be seen from within: where the pack's one
// system has an emitter many particles wide, adds a camera at the edge of the fall.
void addWeatherCamera(PackBuilder& builder) {
    constexpr float kLeastParticlesAcross = 15;
    constexpr float kLongestFall = 1.5F;
    pack::Writer& writer = builder.writer;
    const auto emitters = writer.all<pack::Emitter>();
    if (writer.all<pack::ParticleSystem>().size() != 1 || emitters.size() != 1) return;
    const pack::Emitter& emitter = emitters.front();
    const float width = std::min(emitter.size.x, emitter.size.y);
    const bool isWide = width >= kLeastParticlesAcross * writer.all<pack::ParticleSystem>().front().size.x;
    if (emitter.shape != pack::EmitterShape::Box || !isWide) return;

    const float seconds = std::min(emitter.lifetime.from / 2, kLongestFall);
    Vec3 middle = emitter.position + emitter.direction * emitter.speed.from * seconds;
    for (const pack::Force& force : writer.all<pack::Force>()) middle += force.vector * (seconds * seconds / 2);
    const pack::Index node = builder.addNode("camera", {.position = middle + Vec3(0, 0, width / 2)});
    writer.add(pack::Camera{.name = writer.addText("camera"), .node = node});
}

}  // namespace

void cookEffects(PackBuilder& builder, const scene::Scene& scene) {
    SystemTable systems(builder);
    for (pack::Index index = 0; index < scene.nodes.size(); ++index) {
        const scene::Node& node = scene.nodes[index];
        for (const scene::ParticleSystem& effect : node.particleSystems) {
            if (effect.visible) addEffect(builder, systems, effect, node, index);
        }
        for (const scene::BillboardSet& set : node.billboardSets) {
            if (set.visible) addBillboardSet(builder, set, index);
        }
    }
}

void cookParticlePreview(PackBuilder& builder, std::span<const std::string> names, std::string_view file) {
    const Place place{std::string(file)};
    SystemTable systems(builder);
    std::optional<float> rightEdge;
    for (const std::string& name : names) {
        const pack::Index system = systems.named(name, {}, {place, "the preview"});
        if (system == pack::kNone) continue;
        const float reach = sidewaysReach(builder.writer, system);
        const float middle = rightEdge ? *rightEdge + reach : 0;
        rightEdge = middle + reach;
        const pack::Index node = builder.addNode(name, {.position = {middle, 0, 0}});
        builder.writer.add(pack::Effect{builder.writer.addText(name), node, system, seedOf(name)});
    }
    addWeatherCamera(builder);
    builder.environment.ambient = Vec3(1);
    builder.diagnostics.note("particle/starts-empty", place, "nothing has been emitted at time 0",
                             "render with --time 3, say");
}

}  // namespace ogrecook
