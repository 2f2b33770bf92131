#include "converters/import/material_script.h"

#include <algorithm>
#include <cmath>

#include "formats/base/text.h"

namespace ogrecook {
namespace {

constexpr int kPassDepth = 3;
constexpr int kLayerDepth = 4;
constexpr float kMaxShininess = 128;

std::string line(int depth, std::string_view text) { return fmt::format("{:{}}{}\n", "", depth * 4, text); }

std::string block(int depth, std::string_view header, std::string_view body) {
    return line(depth, header) + line(depth, "{") + std::string(body) + line(depth, "}");
}

// Old engines read no exponents, and no engine reads "nan".
std::string number(float value) { return fmt::format("{}", std::isfinite(value) ? std::round(value * 1e4) / 1e4 : 0); }

std::string colour(const Vec3& value) { return number(value.r) + ' ' + number(value.g) + ' ' + number(value.b); }

std::string_view wordFor(SourceTexture::Edge edge) {
    if (edge == SourceTexture::Edge::Wrap) return "wrap";
    return edge == SourceTexture::Edge::Mirror ? "mirror" : "clamp";
}

std::string layer(const std::string& file, const SourceTexture& texture, std::string_view settings) {
    const bool isBare = std::ranges::none_of(file, [](char c) { return isSpace(c) || c == '{' || c == '}'; });
    std::string body = line(kLayerDepth, isBare ? "texture " + file : fmt::format("texture \"{}\"", file));
    if (texture.edges != SourceTexture().edges) {
        body += line(kLayerDepth,
                     fmt::format("tex_address_mode {} {}", wordFor(texture.edges[0]), wordFor(texture.edges[1])));
    }
    if (texture.coordinateSet > 0) body += line(kLayerDepth, fmt::format("tex_coord_set {}", texture.coordinateSet));
    return '\n' + block(kPassDepth, "texture_unit", body + std::string(settings));
}

std::string lightingOf(const SourceMaterial& material) {
    const std::string alpha = material.opacity < 1 ? ' ' + number(material.opacity) : "";
    if (!material.lit) {
        if (material.vertexColours) return line(kPassDepth, "lighting off");
        // With lighting off OGRE ignores the colour, so it is emitted instead.
        return line(kPassDepth, "ambient 0 0 0") + line(kPassDepth, "diffuse 0 0 0" + alpha) +
               line(kPassDepth, "emissive " + colour(material.diffuse));
    }
    const auto unlessByVertex = [&](const std::string& own) { return material.vertexColours ? "vertexcolour" : own; };
    std::string text = line(kPassDepth, "ambient " + unlessByVertex(colour(material.ambient))) +
                       line(kPassDepth, "diffuse " + unlessByVertex(colour(material.diffuse) + alpha));
    if (material.specular != Vec3(0) && material.shininess > 0) {
        text += line(kPassDepth, fmt::format("specular {} {}", colour(material.specular),
                                             number(std::min(material.shininess, kMaxShininess))));
    }
    if (material.emissive != Vec3(0)) text += line(kPassDepth, "emissive " + colour(material.emissive));
    return text;
}

std::string statesOf(const SourceMaterial& material, bool hasAlpha) {
    std::string text;
    if (material.alphaThreshold) {
        const long threshold = std::lround(std::clamp(*material.alphaThreshold, 0.0F, 1.0F) * UINT8_MAX);
        text += line(kPassDepth, fmt::format("alpha_rejection greater_equal {}", threshold));
    } else if (hasAlpha || material.opacity < 1) {
        text += line(kPassDepth, material.additive ? "scene_blend src_alpha one" : "scene_blend alpha_blend");
        // A cut-out such as a leaf is mostly solid, and must hide its own far side.
        text += line(kPassDepth, material.opacity < 1 ? "depth_write off" : "alpha_rejection greater 8");
    }
    if (material.twoSided) text += line(kPassDepth, "cull_hardware none");
    if (material.wireframe) text += line(kPassDepth, "polygon_mode wireframe");
    return text;
}

}  // namespace

MaterialScript::MaterialScript(const ImportSource& source, Resources& resources, Diagnostics& diagnostics)
    : source_(source), diagnostics_(diagnostics), textures_(source.path, resources, diagnostics) {}

std::string MaterialScript::layersOf(const SourceMaterial& material, bool& hasAlpha) {
    std::optional<std::string> base;
    if (!material.opacityMap.name.empty()) base = textures_.addWithAlpha(material.texture.image, material.opacityMap);
    hasAlpha = base || material.blendsTextureAlpha;
    if (!base && material.texture.isSet()) base = textures_.add(material.texture.image);

    std::string text;
    if (base) text += layer(*base, material.texture, "");
    if (const SourceTexture& mirror = material.reflection; mirror.isSet()) {
        std::string settings = line(kLayerDepth, "env_map spherical");
        if (mirror.amount < 1) {
            settings += line(kLayerDepth, "colour_op_ex blend_manual src_texture src_current " + number(mirror.amount));
        }
        text += layer(textures_.add(mirror.image), mirror, settings);
    }
    if (material.glow.isSet()) {
        text += layer(textures_.add(material.glow.image), material.glow, line(kLayerDepth, "colour_op add"));
    }
    return text;
}

const std::string& MaterialScript::add(size_t key, const std::function<SourceMaterial()>& describe) {
    const auto [entry, isNew] = names_.try_emplace(key);
    if (!isNew) return entry->second;

    const SourceMaterial material = describe();
    const std::string ownName = plainName(material.name);
    entry->second = plainName(source_.name) + '/' + uniqueNames_.claim(ownName.empty() ? "material" : ownName);
    bool hasAlpha = false;
    const std::string layers = layersOf(material, hasAlpha);
    const std::string pass = block(2, "pass", lightingOf(material) + statesOf(material, hasAlpha) + layers);
    text_ += (text_.empty() ? "" : "\n") + block(0, "material " + entry->second, block(1, "technique", pass));
    if (!material.unusedMaps.empty()) {
        diagnostics_.note("import/unused-map", {source_.path},
                          fmt::format("material '{}' has maps that need a shader, which are left out: {}",
                                      entry->second, readableName(join(material.unusedMaps, ", "))));
    }
    return entry->second;
}

const std::string& MaterialScript::addDefault() {
    return add(SIZE_MAX, [] { return SourceMaterial(); });
}

void MaterialScript::moveInto(Model& model) {
    model.materialScript = std::move(text_);
    model.textures = textures_.take();
}

}  // namespace ogrecook
