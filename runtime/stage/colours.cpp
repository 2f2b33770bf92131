#include "runtime/stage/colours.h"

#include <algorithm>

namespace ogrecook::runtime {
namespace {

using pack::ColourSource;

constexpr float kLevels = 255;
constexpr float kMaxShininess = 128;  // OpenGL's

// What is not a number becomes 0.
std::uint8_t levelOf(float value) {
    return static_cast<std::uint8_t>(std::min(std::max(0.0F, value), 1.0F) * kLevels + 0.5F);  // NOLINT(*-roundings)
}

pack::Rgba8 quantised(const glm::vec3& colour, float alpha) {
    return {levelOf(colour.r), levelOf(colour.g), levelOf(colour.b), levelOf(alpha)};
}

glm::vec4 storedColour(const Vertices& vertices, std::size_t vertex) {
    if (vertices.colours.empty()) return glm::vec4(1);
    const pack::Rgba8 colour = vertices.colours[vertex];
    return glm::vec4(colour.red, colour.green, colour.blue, colour.alpha) / kLevels;
}

struct Illumination {
    glm::vec3 diffuse{0};
    glm::vec3 specular{0};
};

// Turns `toLight` toward a point or spot light, and returns how much of it arrives.
float strengthAt(const ViewLight& source, const glm::vec3& position, glm::vec3& toLight) {
    const glm::vec3 offset = source.position - position;
    const float distance = glm::length(offset);
    toLight = offset * (1 / distance);
    const float strength = 1 / glm::dot(source.light.attenuation, glm::vec3(1, distance, distance * distance));
    if (source.light.type != pack::LightType::Spot) return strength;
    const float cosine = -glm::dot(toLight, source.direction);
    return cosine < source.spotCosine ? 0 : strength * std::pow(std::max(cosine, 0.0F), source.light.spotFalloff);
}

Illumination illuminate(const LightGroup& lights, const glm::vec3& position, const glm::vec3& normal, bool shiny,
                        float shininess) {
    Illumination sum;
    const glm::vec3 toEye = shiny ? unitOrZero(-position) : glm::vec3(0);
    for (const ViewLight* source : lights) {
        glm::vec3 toLight = -source->direction;
        const float strength =
            source->light.type == pack::LightType::Directional ? 1 : strengthAt(*source, position, toLight);
        const float facing = glm::dot(normal, toLight);
        if (!(facing > 0)) continue;
        sum.diffuse += source->light.diffuse * (strength * facing);
        if (!shiny) continue;
        const float highlight = std::max(glm::dot(normal, unitOrZero(toLight + toEye)), 0.0F);
        sum.specular += source->light.specular * (strength * std::pow(highlight, shininess));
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

    const auto diffuse = placed.memory.allocate<pack::Rgba8>(placed.size());
    const auto specular = placed.memory.allocate<pack::Rgba8>(shiny ? placed.size() : 0);
    placed.forEach([&](std::size_t vertex) {
        const glm::vec4 own = lighting.tracking != 0 ? storedColour(placed.vertices, vertex) : glm::vec4(1);
        const auto surface = [&](std::uint32_t bit, const glm::vec3& colour) {
            return tracks(bit) ? glm::vec3(own) : colour;
        };
        const Illumination light =
            illuminate(lights, placed.viewPosition(vertex), placed.viewNormal(vertex), shiny, shininess);
        diffuse[vertex] = quantised(surface(pack::kTrackEmissive, lighting.emissive) +
                                        surface(pack::kTrackAmbient, lighting.ambient) * ambient +
                                        surface(pack::kTrackDiffuse, lighting.diffuse) * light.diffuse,
                                    tracks(pack::kTrackDiffuse) ? own.a : lighting.diffuse.a);
        if (shiny) specular[vertex] = quantised(surface(pack::kTrackSpecular, lighting.specular) * light.specular, 0);
    });
    return {diffuse, specular};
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
