#include "converters/cook/mesh_table.h"

#include <numeric>

#include "converters/cook/mesh_streams.h"
#include "converters/cook/surface.h"

namespace ogrecook {
namespace {

Referrer referrerOf(const CookedMesh& mesh) { return {Place{mesh.file}, fmt::format("mesh '{}'", mesh.name)}; }

// The submeshes at full detail, or at a generated level. They get their materials later.
pack::Range<pack::Submesh> addSubmeshes(pack::Writer& writer, const CookedMesh& cooked, std::optional<size_t> level) {
    const Mesh& mesh = *cooked.model.mesh;
    pack::Index nextOwnSet = cooked.firstVertexSet + (mesh.sharedVertices ? 1 : 0);
    std::vector<pack::Submesh> records;
    for (const SubMesh& subMesh : mesh.subMeshes) {
        pack::Submesh& record = records.emplace_back();
        record.vertexSet = subMesh.vertices ? nextOwnSet++ : cooked.firstVertexSet;
        record.primitive = primitiveOf(subMesh.operation).value_or(pack::Primitive::Triangles);
        std::vector<uint32_t> inOrder(subMesh.indices.values.empty() ? mesh.verticesOf(subMesh).count : 0);
        std::iota(inOrder.begin(), inOrder.end(), 0);
        const Indices& indices = level ? subMesh.lods.at(*level) : subMesh.indices;
        record.indices = addIndexList(writer, subMesh.operation, inOrder.empty() ? indices.values : inOrder);
    }
    return writer.addAll(records);
}

}  // namespace

MeshTable::MeshTable(CookContext& context, TextureTable& textures, MaterialTable& materials, Loader loader)
    : context_(context), textures_(textures), materials_(materials), loader_(std::move(loader)) {}

const CookedMesh* MeshTable::named(std::string_view name, const Referrer& referrer) {
    if (const auto found = byName_.find(name); found != byName_.end()) return found->second;
    const std::optional<Resource> file = context_.resources.find(name);
    if (!file) {
        context_.reportMissing("mesh", name, referrer);
        return nullptr;
    }
    const CookedMesh*& mesh = byFile_[file->file];
    if (!mesh) mesh = &add(name, file->file, loader_(*file));
    return byName_[std::string(name)] = mesh;
}

const CookedMesh& MeshTable::add(std::string_view name, std::string_view file, Model model) {
    CookedMesh& cooked = addFullDetail(name, file, std::move(model));
    addLevels(cooked);
    return cooked;
}

pack::Index MeshTable::placeholder() {
    constexpr float kSide = 100;  // that of OGRE's own cube
    if (placeholder_ == pack::kNone)
        placeholder_ = addSurface(context_.writer, "(missing)", cubeSurface(kSide), materials_.placeholder());
    return placeholder_;
}

CookedMesh& MeshTable::addFullDetail(std::string_view name, std::string_view file, Model model) {
    if (!model.mesh) fail("cook/no-mesh", Place{std::string(file)}, "the file holds no mesh to draw");
    for (const EmbeddedTexture& texture : model.textures) textures_.embed(texture.name, texture.contents, file);
    if (!model.materialScript.empty()) materials_.embed(model.materialScript, file);

    pack::Writer& writer = context_.writer;
    CookedMesh& cooked = cooked_.emplace_back();
    cooked.name = name;
    cooked.file = file;
    cooked.model = std::move(model);
    const Mesh& mesh = *cooked.model.mesh;
    cooked.firstVertexSet = writer.all<pack::VertexSet>().size();
    for (const VertexData* vertices : mesh.vertexSets()) addVertexSet(writer, *vertices);
    for (size_t i = 0; i < mesh.subMeshes.size(); ++i) {
        if (primitiveOf(mesh.subMeshes[i].operation)) continue;
        context_.diagnostics.warning("cook/needs-shaders", Place{cooked.file},
                                     fmt::format("submesh {} is of a kind that only shaders draw, and is left out", i));
    }

    // Many files have stale bounds, which would cull what is in sight.
    const MeshBounds bounds = measureBounds(mesh);
    pack::Mesh record;
    record.name = writer.addText(name);
    record.submeshes = addSubmeshes(writer, cooked, {});
    record.bounds = {bounds.minimum, bounds.maximum};
    record.radius = bounds.radius;
    cooked.index = writer.add(record);
    return cooked;
}

void MeshTable::addLevels(CookedMesh& cooked) {
    pack::Writer& writer = context_.writer;
    const Mesh& mesh = *cooked.model.mesh;
    std::vector<pack::MeshLevel> levels;
    for (size_t i = 0; i < mesh.lods.size(); ++i) {
        const LodLevel& lod = mesh.lods[i];
        if (lod.manualMesh.empty()) {
            levels.push_back({lod.value, addSubmeshes(writer, cooked, i)});
        } else if (const std::optional<Resource> file = context_.resources.find(lod.manualMesh)) {
            const CookedMesh& manual = addFullDetail(lod.manualMesh, file->file, loader_(*file));
            cooked.manualLevels[levels.size()] = &manual;
            levels.push_back({lod.value, writer.all<pack::Mesh>()[manual.index].submeshes});
        } else {
            context_.reportMissing("mesh", lod.manualMesh, referrerOf(cooked));
        }
    }
    const pack::Range<pack::MeshLevel> range = writer.addAll(levels);
    pack::Mesh& record = writer.all<pack::Mesh>()[cooked.index];
    record.levels = range;
    if (mesh.lodStrategy == LodStrategy::PixelCount) record.lodMeasure = pack::LodMeasure::PixelCount;
    if (mesh.lodStrategy == LodStrategy::ScreenRatioPixelCount) record.lodMeasure = pack::LodMeasure::ScreenRatio;
}

pack::Array<pack::Index> MeshTable::dress(const CookedMesh& mesh, std::vector<pack::Index> overrides) {
    overrides.resize(mesh.model.mesh->subMeshes.size(), pack::kNone);
    std::vector<pack::Index> materials = overrides;
    for (size_t i = 0; i < materials.size(); ++i) {
        if (materials[i] == pack::kNone) materials[i] = ownMaterial(mesh, i);
    }
    const auto [defaults, isFirst] = defaultMaterials_.emplace(mesh.index, materials);
    if (isFirst) {
        setDefaultMaterials(mesh, materials);
        for (const auto& [level, manual] : mesh.manualLevels) dress(*manual, overrides);
    }
    return materials == defaults->second ? pack::Array<pack::Index>{} : context_.writer.addArray(materials);
}

pack::Index MeshTable::ownMaterial(const CookedMesh& mesh, size_t subMesh) {
    const SubMesh& source = mesh.model.mesh->subMeshes[subMesh];
    MaterialTable::Aliases aliases;
    for (const TextureAlias& alias : source.textureAliases) aliases[alias.alias] = alias.texture;
    return materials_.named(source.material, referrerOf(mesh), MaterialUse::Surface, aliases);
}

void MeshTable::setDefaultMaterials(const CookedMesh& mesh, std::span<const pack::Index> materials) {
    pack::Writer& writer = context_.writer;
    const auto assign = [&](pack::Range<pack::Submesh> range) {
        for (uint32_t i = 0; i < range.count; ++i) writer.all<pack::Submesh>()[range.first + i].material = materials[i];
    };
    const pack::Mesh record = writer.all<pack::Mesh>()[mesh.index];
    assign(record.submeshes);
    for (uint32_t level = 0; level < record.levels.count; ++level) {
        if (!mesh.manualLevels.contains(level))
            assign(writer.all<pack::MeshLevel>()[record.levels.first + level].submeshes);
    }
}

}  // namespace ogrecook
