#include "runtime/stage/colours.h"

#include <algorithm>
#include <bit>

namespace ogrecook::runtime {
namespace {

using pack::ColourSource;

constexpr float kLevels = 255;
constexpr float kMaxShininess = 128;  // OpenGL's

using ColourLanes = std::array<pack::Rgba8, kLaneCount>;

// What is not a number becomes 0.
IntLanes levelsOf(Lanes value) { return truncated(lesser(greater(Lanes{}, value), Lanes{} + 1) * kLevels + 0.5F); }

ColourLanes quantised(const Vec3Lanes& colour, Lanes alpha) {
    return std::bit_cast<ColourLanes>(levelsOf(colour.x) | levelsOf(colour.y) << 8 | levelsOf(colour.z) << 16 |
                                      levelsOf(alpha) << 24);
}

pack::Rgba8 quantised(const glm::vec3& colour, float alpha) {
    return quantised(Vec3Lanes::all(colour), Lanes{} + alpha).front();
}

glm::vec4 storedColour(const Vertices& vertices, std::size_t vertex) {
    if (vertices.colours.empty()) return glm::vec4(1);
    const pack::Rgba8 colour = vertices.colours[vertex];
    return glm::vec4(colour.red, colour.green, colour.blue, colour.alpha) / kLevels;
}

struct Illumination {
    Vec3Lanes diffuse{};
    Vec3Lanes specular{};
};

// Of the lanes that are wanted; the others are 0.
Lanes raised(Lanes base, float power, IntLanes wanted) {
    return lanesOf([&](std::size_t lane) { return wanted[lane] ? std::pow(std::max(base[lane], 0.0F), power) : 0; });
}

// Turns `toLight` toward a point or spot light, and returns how much of it arrives.
Lanes strengthAt(const ViewLight& source, const Vec3Lanes& position, Vec3Lanes& toLight) {
    const Vec3Lanes offset = Vec3Lanes::all(source.position) - position;
    const Lanes distance = squareRoot(dot(offset, offset));
    toLight = offset * (1 / distance);
    const glm::vec3& attenuation = source.light.attenuation;
    const Lanes strength = 1 / (attenuation.x + attenuation.y * distance + attenuation.z * (distance * distance));
    if (source.light.type != pack::LightType::Spot) return strength;
    const Lanes cosine = -dot(toLight, Vec3Lanes::all(source.direction));
    const IntLanes inCone = cosine >= source.spotCosine;
    return inCone ? strength * raised(cosine, source.light.spotFalloff, inCone) : 0;
}

Illumination illuminate(const LightGroup& lights, const Vec3Lanes& position, const Vec3Lanes& normal, bool shiny,
                        float shininess) {
    Illumination sum;
    const Vec3Lanes toEye = shiny ? unitOrZero(Vec3Lanes{} - position) : Vec3Lanes{};
    for (const ViewLight* source : lights) {
        Vec3Lanes toLight = Vec3Lanes::all(-source->direction);
        const Lanes strength =
            source->light.type == pack::LightType::Directional ? Lanes{} + 1 : strengthAt(*source, position, toLight);
        const Lanes facing = dot(normal, toLight);
        const IntLanes lit = facing > 0;
        sum.diffuse = sum.diffuse + Vec3Lanes::all(source->light.diffuse) * (lit ? strength * facing : 0);
        if (!shiny) continue;
        const Lanes highlight = raised(dot(normal, unitOrZero(toLight + toEye)), shininess, lit);
        sum.specular = sum.specular + Vec3Lanes::all(source->light.specular) * (lit ? strength * highlight : 0);
    }
    return sum;
}

// Quake 3's highlight, from a light that stands at the same place in every map.
float quakeHighlight(const glm::vec3& position, const glm::vec3& normal, const glm::vec3& eye) {
    const glm::vec3 reflected = glm::reflect(unitOrZero(position - glm::vec3(-960, 1980, 96)), normal);
    const float cosine = std::max(glm::dot(reflected, unitOrZero(eye - position)), 0.0F);
    return cosine * cosine * cosine * cosine;
}

bool isWhite(ColourSource source, const Vertices& vertices) {
    return source == ColourSource::One || (source == ColourSource::Vertex && vertices.colours.empty());
}

bool isWhite(const pack::Pass& pass, const Vertices& vertices) {
    return isWhite(pass.colourSource, vertices) && isWhite(pass.alphaSource, vertices);
}

}  // namespace

VertexColours litColours(const PlacedVertices& placed, const pack::Lighting& lighting, const LightGroup& lights,
                         const glm::vec3& ambient) {
    const auto tracks = [&](std::uint32_t bit) { return (lighting.tracking & bit) != 0; };
    const bool shiny = (lighting.specular != glm::vec3(0) || tracks(pack::kTrackSpecular)) &&
                       std::ranges::any_of(lights, [](auto* source) { return source->light.specular != glm::vec3(0); });
    const float shininess = std::clamp(lighting.shininess, 0.0F, kMaxShininess);

    const std::size_t count = placed.size();
    const auto diffuse = placed.memory.allocate<pack::Rgba8>(pack::roundUp(count, kLaneCount));
    const auto specular = placed.memory.allocate<pack::Rgba8>(shiny ? diffuse.size() : 0);
    placed.forEvery<kLaneCount>([&](std::size_t first) {
        std::array<glm::vec4, kLaneCount> own{};
        for (std::size_t lane = 0; lane < kLaneCount && lighting.tracking != 0; ++lane)
            own[lane] = storedColour(placed.vertices, std::min(first + lane, count - 1));
        const auto surface = [&](std::uint32_t bit, const glm::vec3& colour) {
            return tracks(bit) ? Vec3Lanes::of(own[0], own[1], own[2], own[3]) : Vec3Lanes::all(colour);
        };
        const Illumination light =
            illuminate(lights, placed.viewPositions(first), placed.viewNormals(first), shiny, shininess);
        const Vec3Lanes colour = surface(pack::kTrackEmissive, lighting.emissive) +
                                 surface(pack::kTrackAmbient, lighting.ambient) * Vec3Lanes::all(ambient) +
                                 surface(pack::kTrackDiffuse, lighting.diffuse) * light.diffuse;
        const Lanes alpha =
            lanesOf([&](std::size_t lane) { return tracks(pack::kTrackDiffuse) ? own[lane].a : lighting.diffuse.a; });
        std::ranges::copy(quantised(colour, alpha), &diffuse[first]);
        if (!shiny) return;
        std::ranges::copy(quantised(surface(pack::kTrackSpecular, lighting.specular) * light.specular, Lanes{}),
                          &specular[first]);
    });
    return {diffuse.first(count), specular.first(shiny ? count : 0)};
}

VertexColours unlitColours(const PlacedVertices& placed, const pack::Pass& pass) {
    if (isWhite(pass, placed.vertices)) return {};
    if (!computesColours(pass, placed.vertices)) return {placed.vertices.colours};

    const glm::vec3 eye = placed.eyeInObjectSpace();
    const auto valueOf = [&](ColourSource source, std::size_t vertex) {
        const glm::vec3& position = placed.vertices.positions[vertex];
        switch (source) {
            case ColourSource::Vertex: return storedColour(placed.vertices, vertex);
            case ColourSource::OneMinusVertex: return 1.0F - storedColour(placed.vertices, vertex);
            case ColourSource::QuakeSpecular:
                return glm::vec4(quakeHighlight(position, placed.objectNormal(vertex), eye));
            case ColourSource::Distance: return glm::vec4(glm::distance(position, eye) / pass.fadeDistance);
            default: return glm::vec4(1);
        }
    };
    return {placed.generate([&](std::size_t vertex) {
        return quantised(valueOf(pass.colourSource, vertex), valueOf(pass.alphaSource, vertex).a);
    })};
}

bool computesColours(const pack::Pass& pass, const Vertices& vertices) {
    const bool stored = pass.colourSource == ColourSource::Vertex && pass.alphaSource == ColourSource::Vertex;
    return pass.lighting.enabled || !(stored || isWhite(pass, vertices));
}

}  // namespace ogrecook::runtime
