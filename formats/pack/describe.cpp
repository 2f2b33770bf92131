#include "formats/pack/describe.h"

#include <algorithm>

#include "formats/pack/animation.h"
#include "formats/pack/particles.h"
#include "formats/pack/scene.h"
#include "formats/pack/worlds.h"

namespace ogrecook::pack {
namespace {

Value describeRecord(const Pack& pack, const Texture& texture) {
    constexpr std::array kFormatNames{"RGBA8", "BC1", "BC3"};
    return Value::object({{"name", pack.text(texture.name)},
                          {"width", texture.width},
                          {"height", texture.height},
                          {"format", kFormatNames[static_cast<std::size_t>(texture.format)]},
                          {"levels", texture.levels},
                          {"faces", texture.faces},
                          {"bytes", texture.texels.count}});
}

Value describeRecord(const Pack& pack, const Material& material) {
    std::size_t layers = 0;
    for (const Pass& pass : pack[material.passes]) layers += pass.layers.count;
    return Value::object({{"name", pack.text(material.name)}, {"passes", material.passes.count}, {"layers", layers}});
}

std::size_t bytesOfVertices(const Pack& pack, const VertexSet& set) {
    std::size_t bytes = pack[set.positions].size_bytes() + pack[set.normals].size_bytes() +
                        pack[set.colours].size_bytes() + pack[set.directions].size_bytes();
    for (const auto& coordinates : set.coordinates) bytes += pack[coordinates].size_bytes();
    return bytes;
}

Value describeRecord(const Pack& pack, const Mesh& mesh) {
    std::size_t triangles = 0;
    std::size_t bytes = 0;
    std::vector<Index> sets;
    for (const Submesh& submesh : pack[mesh.submeshes]) {
        if (submesh.primitive == Primitive::Triangles) triangles += submesh.indices.count / 3;
        bytes += pack[submesh.indices].size_bytes();
        sets.push_back(submesh.vertexSet);
    }
    for (const MeshLevel& level : pack[mesh.levels]) {
        for (const Submesh& submesh : pack[level.submeshes]) bytes += pack[submesh.indices].size_bytes();
    }
    std::ranges::sort(sets);
    sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
    std::size_t vertices = 0;
    for (const Index set : sets) {
        vertices += pack.at<VertexSet>(set).positions.count;
        bytes += bytesOfVertices(pack, pack.at<VertexSet>(set));
    }
    return Value::object({{"name", pack.text(mesh.name)},
                          {"submeshes", mesh.submeshes.count},
                          {"vertices", vertices},
                          {"triangles", triangles},
                          {"lod_levels", mesh.levels.count},
                          {"bytes", bytes}});
}

Value describeRecord(const Pack& pack, const Camera& camera) { return pack.text(camera.name); }

Value describeRecord(const Pack& pack, const Clip& clip) {
    return Value::object({{"name", pack.text(clip.name)},
                          {"seconds", clip.length},
                          {"tracks", clip.tracks.count + clip.shapeTracks.count}});
}

Value describeRecord(const Pack& pack, const ParticleSystem& system) {
    return Value::object({{"name", pack.text(system.name)},
                          {"quota", system.quota},
                          {"emitters", system.emitters.count},
                          {"affectors", system.affectors.count}});
}

Value describeRecord(const Pack& pack, const Map& map) {
    return Value::object({{"name", pack.text(map.name)},
                          {"batches", map.batches.count},
                          {"surfaces", map.surfaces.count},
                          {"leaves", map.leaves.count},
                          {"visibility_bytes", map.visibility.count}});
}

Value describeRecord(const Pack& pack, const Terrain& terrain) {
    return Value::object({{"name", pack.text(terrain.name)},
                          {"side", terrain.cells + 1},
                          {"tile_side", terrain.tileCells + 1},
                          {"levels", terrain.levels},
                          {"bytes", pack[terrain.heights].size_bytes()}});
}

template <Record T>
Value describeTable(const Pack& pack) {
    Value list = Value::array();
    for (const T& record : pack.all<T>()) list.push(describeRecord(pack, record));
    return list;
}

Value describeSections(const Pack& pack) {
    Value list = Value::array();
    for (const Section& section : pack.sections()) {
        list.push(Value::object({{"tag", toString(section.tag)},
                                 {"version", section.version},
                                 {"records", section.bytes.size() / section.recordSize},
                                 {"bytes", section.bytes.size()},
                                 {"stored_bytes", section.storedSize}}));
    }
    return list;
}

}  // namespace

Value describePack(const Pack& pack) {
    return Value::object({{"type", "pack"},
                          {"version", kFormatVersion},
                          {"bytes", pack.fileSize()},
                          {"compressed", std::ranges::any_of(pack.sections(), &Section::compressed)},
                          {"nodes", pack.all<Node>().size()},
                          {"entities", pack.all<Entity>().size()},
                          {"lights", pack.all<Light>().size()},
                          {"cameras", describeTable<Camera>(pack)},
                          {"meshes", describeTable<Mesh>(pack)},
                          {"animations", describeTable<Clip>(pack)},
                          {"particle_systems", describeTable<ParticleSystem>(pack)},
                          {"maps", describeTable<Map>(pack)},
                          {"terrains", describeTable<Terrain>(pack)},
                          {"materials", describeTable<Material>(pack)},
                          {"textures", describeTable<Texture>(pack)},
                          {"sections", describeSections(pack)}});
}

}  // namespace ogrecook::pack
