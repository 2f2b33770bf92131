#include <glm/geometric.hpp>

#include "converters/living/particle_script.h"
#include "formats/image/decode.h"

namespace ogrecook {
namespace {

Vec4 colourRates(const Settings& settings, std::string_view suffix) {
    const auto rate = [&](std::string_view channel) { return settings.real(fmt::format("{}{}", channel, suffix), 0); };
    return {rate("red"), rate("green"), rate("blue"), rate("alpha")};
}

std::vector<pack::ColourStop> interpolatorStops(const script::Object& affector) {
    constexpr int kStages = 6;
    constexpr Vec4 kUnsetColour(0.5F, 0.5F, 0.5F, 0);
    std::vector<pack::ColourStop> stops;
    float age = 0;
    for (int stage = 0; stage < kStages; ++stage) {
        age = std::max(age, Settings(affector).real(fmt::format("time{}", stage), 1));
        const script::Property* colour = affector.find(fmt::format("colour{}", stage));
        stops.push_back({age, colour ? colour->colour() : kUnsetColour});
    }
    return stops;
}

// From the image's top row.
std::vector<pack::ColourStop> imageStops(const script::Object& affector, CookContext& context, const std::string& who) {
    const std::string name = Settings(affector).text("image");
    const std::optional<Resource> file = context.resources.find(name);
    if (!file) {
        context.reportMissing("texture", name, {affector.place(), who});
        return {{0, Vec4(1, 0, 1, 1)}};
    }
    const Image image = decodeImage(context.resources.read(*file).bytes(), file->file);
    std::vector<pack::ColourStop> stops;
    for (uint32_t x = 0; x < image.width; ++x) {
        const uint8_t* pixel = image.at(x, 0);
        stops.push_back({static_cast<float>(x) / static_cast<float>(std::max(image.width - 1, 1U)),
                         Vec4(pixel[0], pixel[1], pixel[2], pixel[3]) / 255.0F});
    }
    return stops;
}

pack::Growth growthOf(const script::Object& affector) {
    pack::Growth growth{Settings(affector).real("rate", 0)};
    if (const script::Property* range = affector.find("scale_range"))
        growth.firstScale = {range->real(0), range->real(1)};
    return growth;
}

// OGRE's deflector takes as much from the speed along the plane as from that across it.
pack::Obstacle deflectorOf(const Settings& settings) {
    const float bounce = settings.real("bounce", 1);
    return {.centre = settings.vector("plane_point", Vec3(0)),
            .normal = settings.direction("plane_normal", {0, 1, 0}),
            .bounce = bounce,
            .friction = 1 - bounce};
}

pack::Obstacle bounceOf(const Settings& settings) {
    constexpr float kDefaultSide = 100;
    pack::Obstacle obstacle{.shape = pack::ObstacleShape::Disc,
                            .centre = settings.vector("centre", Vec3(0)),
                            .normal = settings.direction("normal", {0, 1, 0}),
                            .halfSize = Vec2(settings.real("radius", kDefaultSide / 2)),
                            .bounce = settings.real("bounce", 1),
                            .friction = settings.real("friction", 0)};
    if (settings.text("shape") == "rectangle") {
        const Vec3 axis = settings.direction("width_axis", obstacle.widthAxis);
        const Vec3 inPlane = axis - obstacle.normal * glm::dot(axis, obstacle.normal);
        obstacle.shape = pack::ObstacleShape::Rectangle;
        obstacle.widthAxis =
            glm::length(inPlane) > 1e-3F ? glm::normalize(inPlane) : pack::perpendicularTo(obstacle.normal);
        obstacle.halfSize = Vec2(settings.real("width", kDefaultSide), settings.real("height", kDefaultSide)) / 2.0F;
    }
    return obstacle;
}

}  // namespace

std::optional<pack::AnyAffector> lowerAffector(const script::Object& affector, CookContext& context,
                                               const std::string& who) {
    const Settings settings(affector);
    const std::string_view type = affector.type();
    if (type == "LinearForce") {
        return pack::Force{settings.vector("force_vector", pack::Force{}.vector),
                           settings.text("force_application") == "average"};
    }
    if (type == "ColourFader") return pack::Fade{colourRates(settings, ""), colourRates(settings, "")};
    if (type == "ColourFader2") {
        return pack::Fade{colourRates(settings, "1"), colourRates(settings, "2"), settings.real("state_change", 1)};
    }
    if (type == "ColourInterpolator") return pack::Gradient{context.writer.addArray(interpolatorStops(affector))};
    if (type == "ColourImage") return pack::Gradient{context.writer.addArray(imageStops(affector, context, who))};
    if (type == "Scaler") return growthOf(affector);
    if (type == "Rotator") {
        return pack::Spin{
            {settings.radians("rotation_speed_range_start", 0), settings.radians("rotation_speed_range_end", 0)},
            {settings.radians("rotation_range_start", 0), settings.radians("rotation_range_end", 0)}};
    }
    if (type == "DeflectorPlane") return deflectorOf(settings);
    if (type == "DirectionRandomiser") {
        return pack::Jitter{settings.real("randomness", 1), settings.real("scope", 1), settings.flag("keep_velocity")};
    }
    if (type == "TextureAnimator") {
        return pack::Flipbook{settings.integer("texcoord_start", 0), settings.integer("texcoord_count", 0),
                              settings.real("duration", 0), settings.flag("random_offset")};
    }
    if (type == "Damping") return pack::Damping{settings.real("rate", 1)};
    if (type == "Vortex") {
        return pack::Vortex{settings.vector("centre", Vec3(0)), settings.direction("axis", {0, 1, 0}),
                            settings.radians("angular_speed", 90), settings.real("inward_pull", 0)};
    }
    if (type == "Bounce") return bounceOf(settings);
    return std::nullopt;
}

}  // namespace ogrecook
