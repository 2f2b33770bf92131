#include "converters/cook/pack_builder.h"

namespace ogrecook {

PackBuilder::PackBuilder(const Resources& searchedResources, Diagnostics& sink, const PackOptions& chosenOptions,
                         MeshTable::Loader loadModel)
    : CookContext(searchedResources, sink, chosenOptions),
      textures(*this),
      materials(*this, textures),
      meshes(*this, textures, materials, std::move(loadModel)) {}

pack::Index PackBuilder::addNode(std::string_view name, const pack::Transform& local, pack::Index parent) {
    pack::Node node;
    node.name = writer.addText(name);
    node.parent = parent;
    node.local = local;
    return writer.add(node);
}

pack::Index PackBuilder::addEntity(std::string_view name, pack::Index node, pack::Index mesh, pack::Entity settings) {
    settings.name = writer.addText(name);
    settings.node = node;
    settings.mesh = mesh;
    return writer.add(settings);
}

void PackBuilder::finish() {
    textures.finish();
    writer.add(environment);
}

}  // namespace ogrecook
