#include "converters/geometry/merge.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include "converters/geometry/lod.h"
#include "converters/geometry/parts.h"

namespace ogrecook {
namespace {

// Keys are relative to the rest pose, so that must agree too, but for an exporter's rounding.
bool haveSameBones(Skeleton a, Skeleton b) {
    constexpr float kRounding = 1e-4F;
    float reach = 0;
    for (const Bone& bone : a.bones) reach = std::max(reach, glm::length(bone.position));
    std::ranges::sort(a.bones, {}, &Bone::handle);
    std::ranges::sort(b.bones, {}, &Bone::handle);
    return std::ranges::equal(a.bones, b.bones, [&](const Bone& one, const Bone& other) {
        const Quat turn = glm::conjugate(one.orientation) * other.orientation;
        return one.handle == other.handle && one.name == other.name && one.parent == other.parent &&
               glm::distance(one.position, other.position) <= kRounding * reach &&
               glm::length(Vec3(turn.x, turn.y, turn.z)) <= kRounding &&
               glm::distance(one.scale, other.scale) <= kRounding;
    });
}

void mergeClips(Skeleton& skeleton, Skeleton other, const Place& place, Diagnostics& diagnostics) {
    if (!haveSameBones({.bones = skeleton.bones}, {.bones = other.bones})) {
        fail("merge/skeletons-differ", place,
             "its bones or their rest pose are not those of the model that it is to join");
    }
    for (SkeletalAnimation& animation : other.animations) {
        const auto namesake = std::ranges::find(skeleton.animations, animation.name, &SkeletalAnimation::name);
        if (namesake == skeleton.animations.end()) {
            skeleton.animations.push_back(std::move(animation));
        } else if (*namesake != animation) {
            diagnostics.error("merge/name-taken", place,
                              fmt::format("another animation is already called '{}'", animation.name),
                              "name them apart with --rename-animation first");
        }
    }
    for (const SkeletonLink& link : other.links) {
        if (std::ranges::count(skeleton.links, link) == 0) skeleton.links.push_back(link);
    }
}

void mergeMeshes(Mesh& mesh, Mesh other, const Place& place, Diagnostics& diagnostics) {
    const auto isManual = [](const LodLevel& level) { return !level.manualMesh.empty(); };
    if (mesh.lods != other.lods || std::ranges::any_of(mesh.lods, isManual)) {
        diagnostics.warning("merge/lods-dropped", place, "the LOD levels are dropped, since the meshes' do not match",
                            "--lod makes new ones");
        removeLods(mesh);
        removeLods(other);
    }
    if (mesh.edgeLists.empty()) mesh.edgeLists = std::move(other.edgeLists);  // stale, but a sign to build new ones
    appendMesh(mesh, std::move(other));
}

void mergeTextures(Model& model, std::vector<EmbeddedTexture> textures, const Place& place) {
    for (EmbeddedTexture& texture : textures) {
        const auto namesake = std::ranges::find(model.textures, texture.name, &EmbeddedTexture::name);
        if (namesake == model.textures.end()) {
            model.textures.push_back(std::move(texture));
        } else if (namesake->contents != texture.contents) {
            fail("merge/name-taken", place, fmt::format("another texture is already called '{}'", texture.name));
        }
    }
}

}  // namespace

void mergeModel(Model& model, Model other, const Place& place, Diagnostics& diagnostics) {
    if (other.mesh && !model.mesh && !other.skeleton) {
        fail("merge/wrong-type", place, "a mesh cannot be merged into a skeleton");
    }
    if (!other.mesh && !model.skeleton) {
        fail("merge/wrong-type", place, "a skeleton cannot be merged into a mesh", "merge it into the mesh's skeleton");
    }
    const bool bothHaveBones = model.skeleton && other.skeleton;
    if (bothHaveBones) mergeClips(*model.skeleton, std::move(*other.skeleton), place, diagnostics);
    if (!model.mesh || !other.mesh) return;
    if (!bothHaveBones && model.mesh->skeleton != other.mesh->skeleton) {
        const auto nameOf = [](const Mesh& mesh) { return mesh.skeleton.empty() ? "none" : mesh.skeleton; };
        fail("merge/skeletons-differ", place,
             fmt::format("its skeleton is {}, and that of the mesh that it is to join is {}", nameOf(*other.mesh),
                         nameOf(*model.mesh)),
             "give both the same --skeleton-link first, or --strip skeleton");
    }
    mergeMeshes(*model.mesh, std::move(*other.mesh), place, diagnostics);
    if (model.materialScript.find(other.materialScript) == std::string::npos) {
        model.materialScript += other.materialScript;
    }
    mergeTextures(model, std::move(other.textures), place);
}

}  // namespace ogrecook
