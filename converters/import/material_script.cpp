#include "converters/import/material_script.h"

#include <algorithm>
#include <cmath>

#include "formats/base/text.h"
#include "formats/script/writing.h"

namespace ogrecook {
namespace {

constexpr float kMaxShininess = 128;

using script::writeBlock;
using script::writeNumber;

std::string line(std::string_view text) { return std::string(text) + '\n'; }

std::string colour(const Vec3& value) {
    return writeNumber(value.r) + ' ' + writeNumber(value.g) + ' ' + writeNumber(value.b);
}

std::string_view wordFor(SourceTexture::Edge edge) {
    if (edge == SourceTexture::Edge::Wrap) return "wrap";
    return edge == SourceTexture::Edge::Mirror ? "mirror" : "clamp";
}

std::string layer(const std::string& file, const SourceTexture& texture, std::string_view settings) {
    std::string body = line("texture " + script::writeWord(file));
    if (texture.edges != SourceTexture().edges) {
        body += line(fmt::format("tex_address_mode {} {}", wordFor(texture.edges[0]), wordFor(texture.edges[1])));
    }
    if (texture.coordinateSet > 0) body += line(fmt::format("tex_coord_set {}", texture.coordinateSet));
    return '\n' + writeBlock("texture_unit", body + std::string(settings));
}

std::string onePassMaterial(std::string_view name, std::string_view pass) {
    return writeBlock("material " + script::writeWord(name), writeBlock("technique", writeBlock("pass", pass)));
}

std::string lightingOf(const SourceMaterial& material) {
    const std::string alpha = material.opacity < 1 ? ' ' + writeNumber(material.opacity) : "";
    if (!material.lit) {
        if (material.vertexColours) return line("lighting off");
        // With lighting off OGRE ignores the colour, so it is emitted instead.
        return line("ambient 0 0 0") + line("diffuse 0 0 0" + alpha) + line("emissive " + colour(material.diffuse));
    }
    const auto unlessByVertex = [&](const std::string& own) { return material.vertexColours ? "vertexcolour" : own; };
    std::string text = line("ambient " + unlessByVertex(colour(material.ambient))) +
                       line("diffuse " + unlessByVertex(colour(material.diffuse) + alpha));
    if (material.specular != Vec3(0) && material.shininess > 0) {
        text += line(fmt::format("specular {} {}", colour(material.specular),
                                 writeNumber(std::min(material.shininess, kMaxShininess))));
    }
    if (material.emissive != Vec3(0)) text += line("emissive " + colour(material.emissive));
    return text;
}

std::string statesOf(const SourceMaterial& material, bool hasAlpha) {
    std::string text;
    if (material.alphaThreshold) {
        const long threshold = std::lround(std::clamp(*material.alphaThreshold, 0.0F, 1.0F) * UINT8_MAX);
        text += line(fmt::format("alpha_rejection greater_equal {}", threshold));
    } else if (hasAlpha || material.opacity < 1) {
        text += line(material.additive ? "scene_blend src_alpha one" : "scene_blend alpha_blend");
        // A cut-out such as a leaf is mostly solid, and must hide its own far side.
        text += line(material.opacity < 1 ? "depth_write off" : "alpha_rejection greater 8");
    }
    if (material.twoSided) text += line("cull_hardware none");
    if (material.wireframe) text += line("polygon_mode wireframe");
    return text;
}

}  // namespace

std::string scriptOfEmbeddedMaterials(std::span<const EmbeddedMaterial> materials) {
    std::string text;
    for (const EmbeddedMaterial& material : materials) {
        std::string pass =
            fmt::format("ambient {}\ndiffuse {}\nspecular {} {}\n", colour(material.ambient), colour(material.diffuse),
                        colour(material.specular), writeNumber(material.shininess));
        for (const std::string& texture : material.textures) pass += layer(texture, {}, "");
        text += onePassMaterial(material.name, pass);
    }
    return text;
}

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
        std::string settings = line("env_map spherical");
        if (mirror.amount < 1) {
            settings += line("colour_op_ex blend_manual src_texture src_current " + writeNumber(mirror.amount));
        }
        text += layer(textures_.add(mirror.image), mirror, settings);
    }
    if (material.glow.isSet()) {
        text += layer(textures_.add(material.glow.image), material.glow, line("colour_op add"));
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
    if (!text_.empty()) text_ += '\n';
    text_ += onePassMaterial(entry->second, lightingOf(material) + statesOf(material, hasAlpha) + layers);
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
