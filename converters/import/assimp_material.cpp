#include "converters/import/assimp_material.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>

#include <algorithm>

#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/image/encode.h"

namespace ogrecook {
namespace {

// Assimp's AI_MATKEY macros each stand for the three arguments that these functions take.
class MaterialProperties {
public:
    explicit MaterialProperties(const std::vector<AssimpProperty>& all) : all_(all) {}

    std::optional<Vec3> colour(const char* key, unsigned type, unsigned index) const {
        const std::vector<float>& numbers = find(key, type, index).numbers;
        return numbers.empty() ? std::nullopt : std::optional(Vec3(numbers[0], numbers[1], numbers[2]));
    }

    std::optional<float> real(const char* key, unsigned type, unsigned index) const {
        const std::optional<Vec3> values = colour(key, type, index);
        return values ? std::optional(values->x) : std::nullopt;
    }

    int integer(const char* key, unsigned type, unsigned index) const { return find(key, type, index).integer; }
    std::string text(const char* key, unsigned type, unsigned index) const { return find(key, type, index).text; }

private:
    const AssimpProperty& find(const char* key, unsigned type, unsigned index) const {
        static const AssimpProperty kAbsent;
        for (const AssimpProperty& each : all_) {
            if (each.key == key && each.textureType == type && each.textureIndex == index) return each;
        }
        return kAbsent;
    }

    const std::vector<AssimpProperty>& all_;
};

std::string_view fileNameInAnyPath(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

// Materials call an embedded image "*3", or by the name that it had on the artist's disk.
std::optional<size_t> findEmbedded(const AssimpScene& scene, std::string_view name) {
    for (size_t i = 0; i < scene.textures.size(); ++i) {
        const std::string& own = scene.textures[i].name;
        if (name == fmt::format("*{}", i) || fileNameInAnyPath(own) == fileNameInAnyPath(name)) return i;
    }
    return std::nullopt;
}

ImageReference embeddedImage(const AssimpTexture& texture, const std::string& stem) {
    if (texture.height == 0) {
        const std::string extension = plainName(toLower(texture.extension));
        return {stem + '.' + (extension.empty() ? "png" : extension), Blob::from(texture.bytes)};
    }
    Image image(texture.width, texture.height);
    std::ranges::copy(texture.bytes, image.pixels.begin());
    return {stem + ".png", Blob::from(encodePng(image))};
}

SourceTexture::Edge edgeOf(int mode) {
    if (mode == aiTextureMapMode_Wrap) return SourceTexture::Edge::Wrap;
    return mode == aiTextureMapMode_Mirror ? SourceTexture::Edge::Mirror : SourceTexture::Edge::Clamp;
}

SourceTexture textureOf(const AssimpScene& scene, const MaterialProperties& properties, aiTextureType type,
                        const ImportSource& source) {
    const std::string name = properties.text(AI_MATKEY_TEXTURE(type, 0));
    if (name.empty()) return {};
    SourceTexture texture{{withoutUriEscapes(name)}};
    if (const auto index = findEmbedded(scene, name)) {
        texture.image = embeddedImage(scene.textures[*index], fmt::format("{}_{}", plainName(source.name), *index));
    }
    texture.edges = {edgeOf(properties.integer(AI_MATKEY_MAPPINGMODE_U(type, 0))),
                     edgeOf(properties.integer(AI_MATKEY_MAPPINGMODE_V(type, 0)))};
    texture.coordinateSet = std::max(0, properties.integer(AI_MATKEY_UVWSRC(type, 0)));
    return texture;
}

void readTransparency(const MaterialProperties& properties, SourceMaterial& material) {
    const float opacity = properties.real(AI_MATKEY_OPACITY).value_or(1);
    const std::string gltfMode = properties.text(AI_MATKEY_GLTF_ALPHAMODE);
    if (gltfMode == "OPAQUE") return;
    // Older exporters disagree on which end of the scale is opaque, and none means a material to vanish.
    material.opacity = gltfMode.empty() && opacity <= 0 ? 1 : opacity;
    material.blendsTextureAlpha = gltfMode == "BLEND";
    if (gltfMode == "MASK") material.alphaThreshold = properties.real(AI_MATKEY_GLTF_ALPHACUTOFF).value_or(0.5F);
}

// Assimp calls a nameless material of a .x file after its line, and counts lines differently by their ends.
std::string materialNameOf(const MaterialProperties& properties, const ImportSource& source) {
    const std::string name = properties.text(AI_MATKEY_NAME);
    const bool madeUp = extensionOf(source.path) == ".x" && name.starts_with("material") &&
                        source.contents.text().find(name) == std::string_view::npos;
    return madeUp ? "material" : name;
}

}  // namespace

SourceMaterial describeAssimpMaterial(const AssimpScene& scene, size_t index, const ImportSource& source) {
    const MaterialProperties properties(scene.materials[index]);
    SourceMaterial material{materialNameOf(properties, source)};
    material.texture = textureOf(scene, properties, aiTextureType_DIFFUSE, source);
    if (!material.texture.isSet()) material.texture = textureOf(scene, properties, aiTextureType_BASE_COLOR, source);
    material.opacityMap = textureOf(scene, properties, aiTextureType_OPACITY, source).image;
    material.glow = textureOf(scene, properties, aiTextureType_EMISSIVE, source);
    for (const aiTextureType type : {aiTextureType_SPECULAR, aiTextureType_HEIGHT, aiTextureType_NORMALS,
                                     aiTextureType_METALNESS, aiTextureType_LIGHTMAP}) {
        std::string name = properties.text(AI_MATKEY_TEXTURE(type, 0));
        if (!name.empty()) material.unusedMaps.push_back(name.starts_with('*') ? "image " + name.substr(1) : name);
    }

    material.diffuse = properties.colour(AI_MATKEY_COLOR_DIFFUSE).value_or(material.diffuse);
    material.ambient = properties.colour(AI_MATKEY_COLOR_AMBIENT).value_or(Vec3(0));
    const std::string extension = extensionOf(source.path);
    const bool textureReplacesColour = extension == ".fbx" || extension == ".dae" || material.diffuse == Vec3(0);
    if (material.texture.isSet() && textureReplacesColour) material.ambient = material.diffuse = Vec3(1);
    // Modern formats have no ambient colour, and would be black in the shade.
    if (material.ambient == Vec3(0)) material.ambient = material.diffuse;
    material.specular = properties.colour(AI_MATKEY_COLOR_SPECULAR).value_or(Vec3(0)) *
                        properties.real(AI_MATKEY_SHININESS_STRENGTH).value_or(1);
    material.shininess = properties.real(AI_MATKEY_SHININESS).value_or(0);
    if (!material.glow.isSet()) material.emissive = properties.colour(AI_MATKEY_COLOR_EMISSIVE).value_or(Vec3(0));

    material.lit = properties.integer(AI_MATKEY_SHADING_MODEL) != aiShadingMode_Unlit;
    material.twoSided = properties.integer(AI_MATKEY_TWOSIDED) != 0;
    material.wireframe = properties.integer(AI_MATKEY_ENABLE_WIREFRAME) != 0;
    readTransparency(properties, material);
    return material;
}

}  // namespace ogrecook
