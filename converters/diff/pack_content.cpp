#include "converters/diff/pack_content.h"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "formats/base/hash.h"

namespace ogrecook {

void addWords(Content& parent, std::string label, ByteSpan words) {
    constexpr size_t kLongestShown = 64;
    Content& content = parent.add(std::move(label));
    for (size_t at = 0; at < words.size(); at += sizeof(float)) {
        // Small integers and kNone are no normal floats.
        const auto number = loadUnaligned<float>(&words[at]);
        const bool isNumber = std::isnormal(number) || number == 0;
        content.numbers.push_back(isNumber ? number : 0);
        if (isNumber) continue;
        content.text += fmt::format("{}{}={}", content.text.empty() ? "" : " ", at / sizeof(float),
                                    loadUnaligned<int32_t>(&words[at]));
    }
    if (content.text.size() > kLongestShown) content.text = contentDigest(asBytes(content.text));
}

void addTransform(Content& content, const pack::Transform& transform) {
    content.addValue("position", transform.position);
    content.addValue("rotation", transform.rotation);
    content.addValue("scale", transform.scale);
}

Content PackContent::build() {
    addTextures();
    addMaterials();
    addMeshes();
    addScene();
    addAnimation();
    addParticles();
    addOverlays();
    addWorlds();
    return std::move(root_);
}

void PackContent::addTextures() {
    constexpr std::array<std::string_view, 3> kFormatNames{"RGBA8", "BC1", "BC3"};
    for (const pack::Texture& texture : pack_.all<pack::Texture>()) {
        Content& content = root_.addNamed("texture", pack_.text(texture.name));
        content.add("size", fmt::format("{}x{}, {} levels, {} faces", texture.width, texture.height, texture.levels,
                                        texture.faces));
        content.add("format", kFormatNames.at(static_cast<size_t>(texture.format)));
        content.add("texels", contentDigest(pack_[texture.texels]));
    }
}

void PackContent::addMaterials() {
    for (const pack::Material& material : pack_.all<pack::Material>()) {
        Content& content = root_.addNamed("material", pack_.text(material.name));
        content.addValue("order", material.order).text = material.sortByDepth ? "by depth" : "";
        content.addValue("coarser material", material.coarserDistance).text = nameOf<pack::Material>(material.coarser);
        addWords(content, "deforms", asBytes(pack_[material.deforms]));
        size_t number = 0;
        for (const pack::Pass& pass : pack_[material.passes])
            addPass(content.add(fmt::format("pass {}", number++)), pass);
    }
}

void PackContent::addPass(Content& content, pack::Pass pass) const {
    size_t number = 0;
    for (pack::Layer layer : pack_[std::exchange(pass.layers, {})]) {
        Content& child = content.add(fmt::format("layer {}", number++));
        child.add("textures", namesOf<pack::Texture>(std::exchange(layer.frames, {})));
        addWords(child, "coordinate changes", asBytes(pack_[std::exchange(layer.changes, {})]));
        addRecord(child, "sampler", std::exchange(layer.sampler, {}));
        addRecord(child, "other settings", layer);
    }
    content.addValue("ambient", std::exchange(pass.lighting.ambient, {}));
    content.addValue("diffuse", std::exchange(pass.lighting.diffuse, {}));
    content.addValue("specular", std::exchange(pass.lighting.specular, {}));
    content.addValue("emissive", std::exchange(pass.lighting.emissive, {}));
    content.addValue("shininess", std::exchange(pass.lighting.shininess, {}));
    addRecord(content, "lighting", std::exchange(pass.lighting, {}));
    addRecord(content, "blending, culling and depth", std::exchange(pass.raster, {}));
    addRecord(content, "other settings", pass);
}

void PackContent::addMeshes() {
    attributes_.resize(pack_.all<pack::VertexSet>().size());
    skins_.resize(attributes_.size());
    for (const pack::Skin& skin : pack_.all<pack::Skin>()) {
        if (skin.vertexSet < skins_.size()) skins_[skin.vertexSet] = &skin;
    }
    for (const pack::Mesh& mesh : pack_.all<pack::Mesh>()) {
        Content& content = root_.addNamed("mesh", pack_.text(mesh.name));
        addSubmeshes(content, mesh.submeshes);
        addRecord(content, "LOD measure", mesh.lodMeasure);
        size_t number = 0;
        for (const pack::MeshLevel& level : pack_[mesh.levels]) {
            addSubmeshes(content.addValue(fmt::format("LOD {}", ++number), level.threshold), level.submeshes);
        }
    }
}

void PackContent::addSubmeshes(Content& content, pack::Range<pack::Submesh> submeshes) {
    for (const pack::Submesh& submesh : pack_[submeshes]) {
        Content& child = content.addNamed("submesh of", nameOf<pack::Material>(submesh.material));
        child.renamable = true;
        child.add("material", nameOf<pack::Material>(submesh.material));
        const std::span<const uint32_t> indices = pack_[submesh.indices];
        child.primitives = {3 - static_cast<size_t>(submesh.primitive),
                            {indices.begin(), indices.end()},
                            attributesOf(submesh.vertexSet)};
    }
}

std::shared_ptr<const std::vector<AttributeValues>> PackContent::attributesOf(pack::Index vertexSet) {
    const auto& set = pack_.at<pack::VertexSet>(vertexSet);
    if (attributes_[vertexSet]) return attributes_[vertexSet];
    std::vector<AttributeValues> all{denseAttribute("position", pack_[set.positions])};
    if (!set.normals.empty()) all.push_back(denseAttribute("normal", pack_[set.normals]));
    if (!set.directions.empty()) all.push_back(denseAttribute("direction", pack_[set.directions]));
    for (size_t index = 0; index < set.coordinates.size(); ++index) {
        if (set.coordinates[index].empty()) continue;
        all.push_back(denseAttribute(fmt::format("texcoord {}", index), pack_[set.coordinates[index]]));
    }
    if (!set.colours.empty()) {
        all.push_back({"colour", 4});
        for (const uint8_t channel : asBytes(pack_[set.colours])) all.back().values.push_back(channel / 255.0F);
    }
    if (skins_[vertexSet] != nullptr) {
        const std::span<const pack::VertexBones> vertices = pack_[skins_[vertexSet]->bones];
        std::vector<BoneWeight> weights;
        for (uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
            for (size_t i = 0; i < pack::kBonesPerVertex; ++i) {
                weights.push_back({vertex, vertices[vertex].bones[i], vertices[vertex].weights[i]});
            }
        }
        all.push_back(weightsAttribute(std::move(weights), vertices.size()));
    }
    return attributes_[vertexSet] = std::make_shared<const std::vector<AttributeValues>>(std::move(all));
}

void PackContent::addScene() {
    // Starts on something that hangs on a node, and clears those two references.
    const auto addPlaced = [&](std::string_view kind, auto& record) -> Content& {
        Content& content = root_.addNamed(kind, pack_.text(std::exchange(record.name, {})));
        content.add("node", nameOf<pack::Node>(std::exchange(record.node, 0)));
        return content;
    };
    for (const pack::Node& node : pack_.all<pack::Node>()) {
        Content& content = root_.addNamed("node", pack_.text(node.name));
        content.add("parent", nameOf<pack::Node>(node.parent));
        addTransform(content, node.local);
        content.addValue("tracking", std::array{node.trackDirection, node.trackOffset}).text =
            nameOf<pack::Node>(node.trackTarget);
    }
    for (pack::Entity entity : pack_.all<pack::Entity>()) {
        Content& content = addPlaced("entity", entity);
        content.add("mesh", nameOf<pack::Mesh>(std::exchange(entity.mesh, 0)));
        content.add("materials", namesOf<pack::Material>(std::exchange(entity.materials, {})));
        addRecord(content, "settings", entity);
    }
    for (pack::Camera camera : pack_.all<pack::Camera>()) {
        Content& content = addPlaced("camera", camera);
        content.addValue("field of view", std::exchange(camera.fieldOfView, 0));
        addRecord(content, "settings", camera);
    }
    for (pack::Light light : pack_.all<pack::Light>()) {
        Content& content = addPlaced("light", light);
        content.addValue("diffuse", std::exchange(light.diffuse, {}));
        content.addValue("specular", std::exchange(light.specular, {}));
        addRecord(content, "settings", light);
    }
    for (pack::Viewport viewport : pack_.all<pack::Viewport>()) {
        Content& content = root_.add("viewport");
        content.add("camera", nameOf<pack::Camera>(std::exchange(viewport.camera, 0)));
        addRecord(content, "settings", viewport);
    }
    pack::Environment environment = pack::environmentOf(pack_);
    Content& content = root_.add("environment");
    content.add("camera", nameOf<pack::Camera>(std::exchange(environment.camera, 0)));
    content.addValue("ambient", std::exchange(environment.ambient, {}));
    content.addValue("background", std::exchange(environment.background, {}));
    addRecord(content, "fog", std::exchange(environment.fog, {}));
    addRecord(content, "settings", environment);
}

Content contentOf(const pack::Pack& pack) { return PackContent(pack).build(); }

}  // namespace ogrecook
