#include "converters/living/particle_script.h"

#include <glm/geometric.hpp>

#include "formats/base/text.h"

namespace ogrecook {
namespace {

std::string withoutCaseOrUnderscores(std::string_view name) {
    std::string plain = toLower(name);
    std::erase(plain, '_');
    return plain;
}

pack::BillboardStyle styleOf(const script::Object& system) {
    const Settings settings(system);
    pack::BillboardStyle style;
    style.facing = billboardFacingNamed(settings.text("billboard_type")).value_or(style.facing);
    style.origin = billboardOriginNamed(settings.text("billboard_origin")).value_or(style.origin);
    style.commonDirection = settings.vector("common_direction", style.commonDirection);
    style.commonUp = settings.vector("common_up_vector", style.commonUp);
    style.facesEye = settings.flag("accurate_facing");
    style.turnsCorners = settings.text("billboard_rotation_type") == "vertex";
    style.sorted = settings.flag("sorted");
    if (const script::Property* sheet = system.find("texture_sheet_size")) {
        style.sheetRows = sheet->integer(0, 1);
        style.sheetColumns = sheet->integer(1, 1);
    }
    return style;
}

void warnOfUnknownType(Diagnostics& diagnostics, const script::Object& child, const std::string& who) {
    diagnostics.warning(
        "particle/unknown-type", child.place(),
        fmt::format("{}: the {} '{}' is none of OGRE's, and is left out", who, child.keyword, child.type()));
}

pack::Range<pack::Emitter> addEmitters(CookContext& context, const script::Object& system, const std::string& who) {
    std::vector<pack::Emitter> emitters;
    std::vector<const script::Object*> sources;
    std::map<std::string, pack::Index> named;
    for (const script::Object& child : system.children) {
        if (child.keyword != "emitter") continue;
        if (const std::optional<pack::Emitter> emitter = lowerEmitter(child)) {
            named.try_emplace(Settings(child).text("name"), emitters.size());
            emitters.push_back(*emitter);
            sources.push_back(&child);
        } else {
            warnOfUnknownType(context.diagnostics, child, who);
        }
    }
    for (size_t index = 0; index < emitters.size(); ++index) {
        const script::Property* emitted = sources[index]->find("emit_emitter");
        if (!emitted) continue;
        if (const auto found = named.find(emitted->text()); found != named.end()) {
            emitters[index].carries = found->second;
        } else {
            context.reportMissing("emitter", emitted->text(), {emitted->place(), who},
                                  "give one of its emitters that name");
        }
    }
    return context.writer.addAll(emitters);
}

pack::Range<pack::Affector> addAffectors(CookContext& context, const script::Object& system, const std::string& who) {
    std::vector<pack::Affector> affectors;
    for (const script::Object& child : system.children) {
        if (child.keyword != "affector") continue;
        if (const std::optional<pack::AnyAffector> affector = lowerAffector(child, context, who)) {
            affectors.push_back(storeAffector(context.writer, *affector));
        } else {
            warnOfUnknownType(context.diagnostics, child, who);
        }
    }
    return context.writer.addAll(affectors);
}

}  // namespace

float Settings::real(std::string_view keyword, float fallback) const {
    const script::Property* line = object_.find(keyword);
    return line ? line->real() : fallback;
}

uint32_t Settings::integer(std::string_view keyword, uint32_t fallback) const {
    const script::Property* line = object_.find(keyword);
    return line ? line->integer() : fallback;
}

bool Settings::flag(std::string_view keyword) const {
    const script::Property* line = object_.find(keyword);
    return line && line->flag();
}

Vec3 Settings::vector(std::string_view keyword, Vec3 fallback) const {
    const script::Property* line = object_.find(keyword);
    return line ? line->vector() : fallback;
}

Vec3 Settings::direction(std::string_view keyword, Vec3 fallback) const {
    const Vec3 given = vector(keyword, fallback);
    return std::isnormal(glm::length(given)) ? glm::normalize(given) : fallback;
}

std::string Settings::text(std::string_view keyword) const {
    const script::Property* line = object_.find(keyword);
    return line ? line->text() : std::string();
}

std::optional<Vec2> billboardOriginNamed(std::string_view name) {
    constexpr std::array<std::string_view, 9> kRowByRow{"topleft",    "topcenter",    "topright",
                                                        "centerleft", "center",       "centerright",
                                                        "bottomleft", "bottomcenter", "bottomright"};
    std::string plain = withoutCaseOrUnderscores(name);
    if (plain == "left" || plain == "right") plain.insert(0, "center");
    const size_t place = std::ranges::find(kRowByRow, plain) - kRowByRow.begin();
    if (place == kRowByRow.size()) return std::nullopt;
    return Vec2(place % 3, place / 3) / 2.0F;
}

std::optional<pack::Facing> billboardFacingNamed(std::string_view name) {
    constexpr std::array<std::string_view, 5> kByFacing{"point", "orientedcommon", "orientedself",
                                                        "perpendicularcommon", "perpendicularself"};
    const size_t place = std::ranges::find(kByFacing, withoutCaseOrUnderscores(name)) - kByFacing.begin();
    if (place == kByFacing.size()) return std::nullopt;
    return static_cast<pack::Facing>(place);
}

pack::Index addParticleSystem(PackBuilder& builder, const script::Object& system, std::string_view material) {
    const Settings settings(system);
    const std::string who = fmt::format("particle system '{}'", system.name);
    const script::Property* materialLine = system.find("material");

    pack::ParticleSystem record{.name = builder.writer.addText(system.name), .style = styleOf(system)};
    record.style.material =
        builder.materials.named(material.empty() ? settings.text("material") : std::string(material),
                                {materialLine ? materialLine->place() : system.place(), who});
    record.size = {settings.real("particle_width", record.size.x), settings.real("particle_height", record.size.y)};
    record.quota = settings.integer("quota", record.quota);
    record.carrierQuota = settings.integer("emit_emitter_quota", record.carrierQuota);
    record.localSpace = settings.flag("local_space");
    if (const float interval = settings.real("iteration_interval", 0); interval > 0) record.step = interval;
    record.emitters = addEmitters(builder, system, who);
    record.affectors = addAffectors(builder, system, who);
    if (settings.flag("point_rendering")) {
        builder.diagnostics.note("particle/approximated", system.find("point_rendering")->place(),
                                 fmt::format("{}: point sprites are drawn as quads of the particle size", who));
    }
    return builder.writer.add(record);
}

}  // namespace ogrecook
