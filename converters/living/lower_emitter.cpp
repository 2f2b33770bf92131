#include "converters/living/particle_script.h"

namespace ogrecook {
namespace {

std::optional<pack::EmitterShape> emitterShapeNamed(std::string_view type) {
    constexpr std::array<std::string_view, 6> kByShape{"Point",           "Box", "Cylinder", "Ellipsoid",
                                                       "HollowEllipsoid", "Ring"};
    const size_t place = std::ranges::find(kByShape, type) - kByShape.begin();
    if (place == kByShape.size()) return std::nullopt;
    return static_cast<pack::EmitterShape>(place);
}

// `name` sets both ends of a range, and `name` with a suffix one of them; later lines win.
template <typename Value>
void setRange(const script::Property& line, std::string_view name, const std::array<std::string_view, 2>& suffixes,
              const Value& value, pack::Between<Value>& range) {
    if (!line.keyword.starts_with(name)) return;
    const std::string_view suffix = line.keyword.substr(name.size());
    if (suffix != suffixes[1]) range.from = value;
    if (suffix != suffixes[0]) range.to = value;
}

}  // namespace

std::optional<pack::Emitter> lowerEmitter(const script::Object& emitter) {
    const std::optional<pack::EmitterShape> shape = emitterShapeNamed(emitter.type());
    if (!shape) return std::nullopt;
    const Settings settings(emitter);
    pack::Emitter record{.shape = *shape};

    record.direction = *shape == pack::EmitterShape::Point ? Vec3(1, 0, 0) : Vec3(0, 0, 1);
    if (emitter.find("direction")) {
        record.direction = settings.direction("direction", Vec3(0));
        record.up = pack::perpendicularTo(record.direction);
    }
    record.up = settings.direction("up", record.up);
    record.position = settings.vector("position", record.position);
    constexpr std::array<std::string_view, 3> kSides{"width", "height", "depth"};
    for (int axis = 0; axis < 3; ++axis) {
        record.size[axis] = settings.real(kSides[axis], record.size[axis]);
        record.hollow[axis] = settings.real(fmt::format("inner_{}", kSides[axis]), record.hollow[axis]);
    }
    if (const script::Property* reference = emitter.find("direction_position_reference")) {
        record.radiantPoint = reference->vector();
        record.radiates = reference->real(3) != 0;
    }
    record.coneAngle = settings.radians("angle", 0);
    record.rate = settings.real("emission_rate", record.rate);

    for (const script::Property& line : emitter.properties) {
        constexpr std::array<std::string_view, 2> kLimits{"_min", "_max"};
        setRange(line, "velocity", kLimits, line.real(), record.speed);
        setRange(line, "time_to_live", kLimits, line.real(), record.lifetime);
        setRange(line, "duration", kLimits, line.real(), record.duration);
        setRange(line, "repeat_delay", kLimits, line.real(), record.pause);
        setRange(line, "colour", {"_range_start", "_range_end"}, line.colour(), record.colour);
    }
    return record;
}

}  // namespace ogrecook
