#include <algorithm>
#include <map>

#include "converters/export/export_scene.h"
#include "formats/archive/resources.h"
#include "formats/base/paths.h"
#include "formats/base/text.h"
#include "formats/script/library.h"
#include "formats/script/resource_files.h"

namespace ogrecook {
namespace {

using script::Object;
using script::Property;

std::vector<const Object*> childrenOf(const Object& parent, std::string_view keyword) {
    std::vector<const Object*> children;
    for (const Object& child : parent.children) {
        if (child.keyword == keyword) children.push_back(&child);
    }
    return children;
}

bool usesShaders(const Object* technique) {
    return std::ranges::any_of(childrenOf(*technique, "pass"), [](const Object* pass) {
        return std::ranges::any_of(pass->children,
                                   [](const Object& child) { return child.keyword.ends_with("_program_ref"); });
    });
}

// What shaders do cannot be known, so a technique without them says most.
const Object* plainestTechnique(const Object& material) {
    const std::vector<const Object*> techniques = childrenOf(material, "technique");
    const auto plain = std::ranges::find_if_not(techniques, usesShaders);
    return plain != techniques.end() ? *plain : techniques.empty() ? nullptr : techniques.front();
}

// The first picture that is laid on by texture coordinates, unless one is called the diffuse map.
const Object* colourUnitOf(const Object& technique) {
    const Object* first = nullptr;
    for (const Object* pass : childrenOf(technique, "pass")) {
        for (const Object* unit : childrenOf(*pass, "texture_unit")) {
            const Property* texture = unit->find("texture");
            const Property* environment = unit->find("env_map");
            if (!texture || texture->word(1) == "cubic" || (environment && environment->word() != "off")) continue;
            if (toLower(unit->name).find("diffuse") != std::string::npos) return unit;
            if (!first) first = unit;
        }
    }
    return first;
}

ExportMaterial::Edge edgeNamed(std::string_view word) {
    using Edge = ExportMaterial::Edge;
    return word == "wrap" ? Edge::Wrap : word == "mirror" ? Edge::Mirror : Edge::Clamp;
}

void readPass(const Object& pass, ExportMaterial& material) {
    const auto colourOf = [&](std::string_view keyword, const Vec4& otherwise) {
        const Property* line = pass.find(keyword);
        return line && line->word() != "vertexcolour" ? line->colour() : otherwise;
    };
    const auto wordOf = [&](std::string_view keyword) {
        const Property* line = pass.find(keyword);
        return line ? line->text() : std::string();
    };
    if (const Property* lighting = pass.find("lighting")) material.lit = lighting->flag();
    if (material.lit) {
        material.ambient = colourOf("ambient", Vec4(1));
        material.diffuse = colourOf("diffuse", Vec4(1));
        material.specular = colourOf("specular", Vec4(0));
        material.emissive = colourOf("emissive", Vec4(0));
        if (const Property* specular = pass.find("specular"); specular && specular->size() > 3) {
            material.shininess = specular->real(specular->size() - 1);
        }
    }
    material.twoSided = wordOf("cull_hardware") == "none";
    material.blends = wordOf("scene_blend") == "alpha_blend" || wordOf("scene_blend").starts_with("src_alpha");
    if (const Property* test = pass.find("alpha_rejection"); test && test->word().starts_with("greater")) {
        material.alphaThreshold = test->real(1) / UINT8_MAX;
    }
}

class MaterialFinder {
public:
    MaterialFinder(ExportScene& scene, const Model& model, Resources& resources, Diagnostics& diagnostics)
        : scene_(scene),
          model_(model),
          resources_(resources),
          diagnostics_(diagnostics),
          own_(script::oneScriptFile(scene.name + ".material", Blob::from(model.materialScript))),
          others_(script::scriptFilesOf(resources)) {}

    size_t numberOf(const std::string& name) {
        const auto [entry, isNew] = materials_.emplace(name, scene_.materials.size());
        if (isNew) scene_.materials.push_back(describe(name));
        return entry->second;
    }

private:
    ExportMaterial describe(const std::string& name) {
        ExportMaterial material{.name = name, .lit = name != "BaseWhiteNoLighting"};
        if (name.empty() || name.starts_with("BaseWhite")) return material;
        const Object* found = own_.find("material", name, diagnostics_);
        if (!found) found = others_.find("material", name, diagnostics_);
        if (!found) warnMissing("material", name);
        const Object* technique = found ? plainestTechnique(*found) : nullptr;
        if (!technique) return material;

        if (const auto passes = childrenOf(*technique, "pass"); !passes.empty()) readPass(*passes.front(), material);
        if (const Object* unit = colourUnitOf(*technique)) {
            material.texture = textureNamed(std::string(unit->find("texture")->word()));
            if (const Property* set = unit->find("tex_coord_set")) material.coordinateSet = set->integer();
            if (const Property* mode = unit->find("tex_address_mode")) {
                material.edges = {edgeNamed(mode->word()), edgeNamed(mode->word(mode->size() > 1 ? 1 : 0))};
            }
        }
        return material;
    }

    std::optional<size_t> textureNamed(const std::string& name) {
        const auto [entry, isNew] = textures_.try_emplace(name);
        if (!isNew) return entry->second;
        const auto own = std::ranges::find(model_.textures, name, &EmbeddedTexture::name);
        if (own != model_.textures.end()) {
            scene_.textures.push_back(*own);
        } else if (const auto found = resources_.find(name)) {
            scene_.textures.push_back({std::string(fileNameOf(found->path)), resources_.read(*found)});
        } else {
            if (!importerWarned_) warnMissing("texture", name);
            return std::nullopt;
        }
        return entry->second = scene_.textures.size() - 1;
    }

    void warnMissing(std::string_view kind, const std::string& name) {
        diagnostics_.warning(fmt::format("ref/missing-{}", kind), {scene_.source},
                             fmt::format("the {} '{}' was not found", kind, name), "add its folder with -I");
    }

    ExportScene& scene_;
    const Model& model_;
    Resources& resources_;
    Diagnostics& diagnostics_;
    script::Library own_;
    script::Library others_;
    std::map<std::string, size_t> materials_;
    std::map<std::string, std::optional<size_t>> textures_;
    bool importerWarned_ = diagnostics_.count("ref/missing-texture") > 0;
};

}  // namespace

void findMaterials(ExportScene& scene, const Model& model, Resources& resources, Diagnostics& diagnostics) {
    MaterialFinder finder(scene, model, resources, diagnostics);
    for (ExportPiece& piece : scene.pieces) piece.material = finder.numberOf(piece.subMesh().material);
}

}  // namespace ogrecook
