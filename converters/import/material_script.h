#pragma once

#include "converters/import/import.h"
#include "converters/import/names.h"
#include "converters/import/texture_set.h"
#include "formats/mesh/mesh_file.h"

namespace ogrecook {

struct SourceTexture {
    enum class Edge { Wrap, Mirror, Clamp };

    ImageReference image;
    std::array<Edge, 2> edges{Edge::Wrap, Edge::Wrap};
    uint32_t coordinateSet = 0;
    float amount = 1;  // its share in a blend with what lies below

    bool isSet() const { return !image.name.empty(); }
};

// What the source formats' materials have in common, as far as one fixed-function pass can show it.
struct SourceMaterial {
    std::string name = "default";
    Vec3 ambient{0.7F};
    Vec3 diffuse{0.7F};
    Vec3 specular{0};
    Vec3 emissive{0};
    float shininess = 0;  // the exponent
    float opacity = 1;
    bool lit = true;
    bool twoSided = false;
    bool wireframe = false;
    bool additive = false;
    bool vertexColours = false;
    bool blendsTextureAlpha = false;
    std::optional<float> alphaThreshold;
    SourceTexture texture;
    ImageReference opacityMap;
    SourceTexture reflection;  // a sphere map
    SourceTexture glow;        // added after lighting
    std::vector<std::string> unusedMaps;
};

std::string scriptOfEmbeddedMaterials(std::span<const EmbeddedMaterial> materials);

// Gathers the .material script of one model, and the textures that it names.
class MaterialScript {
public:
    MaterialScript(const ImportSource& source, Resources& resources, Diagnostics& diagnostics);

    // Writes the material unless one with this key was written before, and returns its name in the script.
    const std::string& add(size_t key, const std::function<SourceMaterial()>& describe);
    // For faces without a material.
    const std::string& addDefault();

    void moveInto(Model& model);

private:
    std::string layersOf(const SourceMaterial& material, bool& hasAlpha);

    const ImportSource& source_;
    Diagnostics& diagnostics_;
    TextureSet textures_;
    UniqueNames uniqueNames_;
    std::map<size_t, std::string> names_;
    std::string text_;
};

}  // namespace ogrecook
