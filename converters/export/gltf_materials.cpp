#include "converters/export/gltf_materials.h"

#include <glm/glm.hpp>

#include "formats/base/parallel.h"
#include "formats/base/paths.h"
#include "formats/image/decode.h"
#include "formats/image/encode.h"

namespace ogrecook {
namespace {

struct GltfImage {
    Blob contents;  // empty if it cannot be read
    bool isJpeg = false;
    std::string problem;
};

// glTF takes only PNG and JPEG.
GltfImage gltfImageOf(const EmbeddedTexture& texture) try {
    const ByteSpan bytes = texture.contents.bytes();
    const ImageFormat format = describeImage(bytes, texture.name).format;
    if (format == ImageFormat::Png || format == ImageFormat::Jpeg)
        return {texture.contents, format == ImageFormat::Jpeg};
    return {Blob::from(encodePng(decodeImage(bytes, texture.name)))};
} catch (const Error& error) {
    return {.problem = error.diagnostic().message};
}

std::vector<std::optional<size_t>> addImages(const ExportScene& scene, GltfDocument& document,
                                             Diagnostics& diagnostics) {
    std::vector<GltfImage> images(scene.textures.size());
    parallelFor(images.size(), [&](size_t i) { images[i] = gltfImageOf(scene.textures[i]); });
    std::vector<std::optional<size_t>> indices(images.size());
    for (size_t i = 0; i < images.size(); ++i) {
        const std::string& name = scene.textures[i].name;
        if (images[i].contents.empty()) {
            diagnostics.warning("export/left-out", {scene.source},
                                fmt::format("the texture '{}' is left out: {}", name, images[i].problem));
            continue;
        }
        indices[i] = document.add("images", Value::object({{"name", stemOf(name)},
                                                           {"mimeType", images[i].isJpeg ? "image/jpeg" : "image/png"},
                                                           {"bufferView", document.addView(images[i].contents)}}));
    }
    return indices;
}

int wrapCodeOf(ExportMaterial::Edge edge) {
    constexpr int kRepeat = 10497;
    constexpr int kMirroredRepeat = 33648;
    constexpr int kClampToEdge = 33071;
    if (edge == ExportMaterial::Edge::Wrap) return kRepeat;
    return edge == ExportMaterial::Edge::Mirror ? kMirroredRepeat : kClampToEdge;
}

// The roughness whose highlight is about as wide as Blinn's with that exponent.
float roughnessOf(const ExportMaterial& material) {
    if (material.specular == Vec3(0)) return 1;
    return std::sqrt(std::sqrt(2 / (std::max(material.shininess, 0.0F) + 2)));
}

Value materialValue(const ExportMaterial& material, std::span<const std::optional<size_t>> images,
                    GltfDocument& document) {
    Value surface = Value::object({{"baseColorFactor", gltfNumbers(glm::clamp(material.diffuse, 0.0F, 1.0F))},
                                   {"metallicFactor", 0},
                                   {"roughnessFactor", roughnessOf(material)}});
    Value value = Value::object({{"name", material.name}, {"doubleSided", material.twoSided}});
    const bool glows = material.emissive != Vec3(0);
    if (glows) value.set("emissiveFactor", gltfNumbers(glm::clamp(material.emissive, 0.0F, 1.0F)));
    if (material.texture && images[*material.texture]) {
        const size_t image = *images[*material.texture];
        const size_t sampler = document.add("samplers", Value::object({{"wrapS", wrapCodeOf(material.edges[0])},
                                                                       {"wrapT", wrapCodeOf(material.edges[1])}}));
        const size_t texture = document.add("textures", Value::object({{"source", image}, {"sampler", sampler}}));
        const Value reference = Value::object({{"index", texture}, {"texCoord", material.coordinateSet}});
        surface.set("baseColorTexture", reference);
        // In OGRE the texture multiplies emitted light too.
        if (glows) value.set("emissiveTexture", reference);
    }
    value.set("pbrMetallicRoughness", std::move(surface));
    if (material.blends) {
        value.set("alphaMode", "BLEND");
    } else if (material.alphaThreshold) {
        value.set("alphaMode", "MASK");
        value.set("alphaCutoff", std::max(*material.alphaThreshold, 0.0F));
    }
    if (!material.lit) {
        value.set("extensions", Value::object({{"KHR_materials_unlit", Value::object()}}));
        document.usesUnlit = true;
    }
    return value;
}

}  // namespace

void addGltfMaterials(const ExportScene& scene, GltfDocument& document, Diagnostics& diagnostics) {
    const std::vector<std::optional<size_t>> images = addImages(scene, document, diagnostics);
    for (const ExportMaterial& each : scene.materials) document.add("materials", materialValue(each, images, document));
}

}  // namespace ogrecook
