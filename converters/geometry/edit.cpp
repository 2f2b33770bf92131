#include "converters/geometry/edit.h"

#include <algorithm>
#include <set>

#include "converters/geometry/buffers.h"
#include "converters/geometry/lod.h"
#include "converters/geometry/parts.h"
#include "converters/geometry/vertex_set.h"

namespace ogrecook {
namespace {

bool belongsTo(MeshPart part, const VertexElement& element) {
    switch (element.semantic) {
        case Semantic::Normal: return part == MeshPart::Normals;
        case Semantic::Tangent:
        case Semantic::Binormal: return part == MeshPart::Tangents;
        case Semantic::Diffuse:
        case Semantic::Specular: return part == MeshPart::Colours;
        case Semantic::TexCoord:
            return part == MeshPart::TexCoords || (part == MeshPart::ExtraTexCoords && element.index > 0);
        case Semantic::BlendWeights:
        case Semantic::BlendIndices: return part == MeshPart::Skeleton;
        default: return false;
    }
}

void stripFromVertices(const VertexSet& set, MeshPart part) {
    dropElements(*set.vertices, [&](const VertexElement& element) { return belongsTo(part, element); });
    if (part == MeshPart::Skeleton) set.vertices->weights.clear();
    if (part != MeshPart::Normals) return;
    for (MorphKey* key : set.morphKeys) key->normals.clear();
    for (Pose* pose : set.poses) {
        pose->hasNormals = false;
        for (PoseOffset& offset : pose->offsets) offset.normal = Vec3(0);
    }
}

void stripFromMesh(Mesh& mesh, MeshPart part) {
    forEachVertexSet(mesh, [&](const VertexSet& set) { stripFromVertices(set, part); });
    switch (part) {
        case MeshPart::Skeleton: return mesh.skeleton.clear();
        case MeshPart::Lods: return removeLods(mesh);
        case MeshPart::EdgeLists: return mesh.edgeLists.clear();
        case MeshPart::Poses: return removePoses(mesh, [](const Pose&) { return true; });
        case MeshPart::Animations: return mesh.animations.clear();
        case MeshPart::Names: return mesh.names.clear();
        case MeshPart::Extremes:
            for (SubMesh& subMesh : mesh.subMeshes) subMesh.extremes.clear();
            return;
        default: return;
    }
}

// A note, not a warning: in a folder of models most names match in few files.
void noteNoMatch(std::string_view kind, std::string_view name, const Place& place, Diagnostics& diagnostics) {
    diagnostics.note("edit/no-match", place, fmt::format("there is no {} '{}' in it", kind, name));
}

void stripSubMeshes(Mesh& mesh, const std::vector<std::string>& names, const Place& place, Diagnostics& diagnostics) {
    std::set<size_t> unwanted;
    for (const std::string& name : names) {
        std::set<size_t> matches;
        for (const SubMeshName& each : mesh.names) {
            if (each.name == name) matches.insert(each.subMesh);
        }
        for (size_t index = 0, named = matches.size(); index < mesh.subMeshes.size() && named == 0; ++index) {
            if (mesh.subMeshes[index].material == name || std::to_string(index) == name) matches.insert(index);
        }
        if (matches.empty()) noteNoMatch("submesh", name, place, diagnostics);
        unwanted.merge(matches);
    }
    if (unwanted.empty()) return;
    if (unwanted.size() == mesh.subMeshes.size()) fail("edit/nothing-left", place, "no submesh would be left");
    removeSubMeshes(mesh, [&](size_t index) { return unwanted.contains(index); });
}

template <class Animation>
size_t stripAnimation(std::vector<Animation>& animations, const std::string& name, const Place& place) {
    const size_t count = std::erase_if(animations, [&](const Animation& each) { return each.name == name; });
    for (const Animation& each : animations) {
        if (!each.base || each.base->animation != name) continue;
        fail("edit/animation-in-use", place, fmt::format("the keys of '{}' are relative to '{}'", each.name, name));
    }
    return count;
}

void renameAll(const std::vector<std::string*>& names, const std::vector<Renaming>& renamings, std::string_view kind,
               const Place& place, Diagnostics& diagnostics) {
    std::set<const Renaming*> used;
    for (std::string* name : names) {
        const Renaming* renaming = renamingFor(*name, renamings);
        if (renaming == nullptr) continue;
        *name = renaming->to;
        used.insert(renaming);
    }
    for (const Renaming& each : renamings) {
        if (!each.from.empty() && !used.contains(&each)) noteNoMatch(kind, each.from, place, diagnostics);
    }
}

template <class Animation>
void collectNames(std::vector<Animation>& animations, std::vector<std::string*>& names) {
    for (Animation& animation : animations) {
        names.push_back(&animation.name);
        if (animation.base && !animation.base->animation.empty()) names.push_back(&animation.base->animation);
    }
}

template <class Animation>
void requireDistinctNames(const std::vector<Animation>& animations, const Place& place) {
    std::set<std::string_view> names;
    for (const Animation& animation : animations) {
        if (names.insert(animation.name).second) continue;
        fail("edit/name-taken", place, fmt::format("two animations would be called '{}'", animation.name));
    }
}

}  // namespace

const Renaming* renamingFor(std::string_view name, const std::vector<Renaming>& renamings) {
    for (const Renaming& each : renamings) {
        if (each.from.empty() || each.from == name) return &each;
    }
    return nullptr;
}

void stripModel(Model& model, const EditOptions& options, const Place& place, Diagnostics& diagnostics) {
    for (const MeshPart part : options.strippedParts) {
        if (model.mesh) stripFromMesh(*model.mesh, part);
        if (model.mesh && part == MeshPart::Skeleton) model.skeleton.reset();
        if (model.skeleton && part == MeshPart::Animations) model.skeleton->animations.clear();
    }
    if (model.mesh) stripSubMeshes(*model.mesh, options.strippedSubMeshes, place, diagnostics);
    for (const std::string& name : options.strippedAnimations) {
        const size_t count = (model.mesh ? stripAnimation(model.mesh->animations, name, place) : 0) +
                             (model.skeleton ? stripAnimation(model.skeleton->animations, name, place) : 0);
        if (count == 0) noteNoMatch("animation", name, place, diagnostics);
    }
}

void renameInModel(Model& model, const EditOptions& options, const Place& place, Diagnostics& diagnostics) {
    std::vector<std::string*> materials;
    std::vector<std::string*> links;
    std::vector<std::string*> animations;
    if (model.mesh) {
        for (SubMesh& subMesh : model.mesh->subMeshes) materials.push_back(&subMesh.material);
        // A link on a mesh without weights would make the engine skin it to nothing.
        const auto isSkinned = [](const VertexData* vertices) { return !vertices->weights.empty(); };
        if (!model.mesh->skeleton.empty() || std::ranges::any_of(model.mesh->vertexSets(), isSkinned)) {
            links.push_back(&model.mesh->skeleton);
        }
        collectNames(model.mesh->animations, animations);
    } else if (model.skeleton) {
        for (SkeletonLink& link : model.skeleton->links) links.push_back(&link.skeleton);
    }
    if (model.skeleton) collectNames(model.skeleton->animations, animations);

    if (model.mesh) renameAll(materials, options.materials, "material", place, diagnostics);
    renameAll(links, options.skeletonLinks, "link to the skeleton", place, diagnostics);
    renameAll(animations, options.animations, "animation", place, diagnostics);
    if (model.mesh) requireDistinctNames(model.mesh->animations, place);
    if (model.skeleton) requireDistinctNames(model.skeleton->animations, place);
}

}  // namespace ogrecook
