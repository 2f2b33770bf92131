#include "converters/model/engine_fit.h"

#include <algorithm>
#include <set>
#include <utility>

#include "formats/base/text.h"
#include "formats/mesh/mesh_rules.h"
#include "formats/mesh/mesh_version.h"
#include "formats/skeleton/skeleton_file.h"

namespace ogrecook {
namespace {

struct Fitting {
    EngineVersion engine;
    const Place& source;
    Diagnostics& diagnostics;

    void lose(std::string_view what, std::string_view outcome) const {
        diagnostics.warning("downgrade/lost", source,
                            fmt::format("OGRE {} has no {}: {}", toString(engine), what, outcome));
    }
};

bool isPackedColour(ElementType type) {
    return type == ElementType::Colour || type == ElementType::ColourArgb || type == ElementType::ColourAbgr;
}

ElementType typeFor(const VertexElement& element, EngineVersion engine, ByteOrder order) {
    // From 13 on OGRE no longer swaps the bytes of a packed colour, and every version leaves those of this type alone.
    if (isPackedColour(element.type) && order == ByteOrder::Big && engine.major >= 13) return ElementType::UByte4Norm;
    if (engine >= firstEngineWith(element.type)) return element.type;
    if (isPackedColour(element.type) || element.type == ElementType::UByte4Norm) {
        return engine >= firstEngineWith(ElementType::ColourAbgr) ? ElementType::ColourAbgr : ElementType::Colour;
    }
    const bool threeCount = element.semantic == Semantic::Position || element.semantic == Semantic::Normal ||
                            element.semantic == Semantic::Binormal;
    return threeCount ? ElementType::Float3 : static_cast<ElementType>(formatOf(element.type).components - 1);
}

void retypeBuffer(VertexData& vertices, VertexBuffer& buffer, const std::vector<ElementType>& types) {
    const VertexData before{vertices.count, vertices.elements, {buffer}};
    buffer.stride = 0;
    for (size_t i = 0; i < types.size(); ++i) {
        VertexElement& element = vertices.elements[i];
        if (element.binding != buffer.binding) continue;
        element.type = types[i];
        element.offset = buffer.stride;
        buffer.stride += formatOf(element.type).size;
    }
    Bytes bytes(size_t{vertices.count} * buffer.stride);
    for (size_t i = 0; i < types.size(); ++i) {
        const VertexElement& element = vertices.elements[i];
        if (element.binding != buffer.binding) continue;
        const ElementView old = before.view(before.elements[i]);
        for (size_t vertex = 0; vertex < vertices.count; ++vertex) {
            uint8_t* target = &bytes[vertex * buffer.stride + element.offset];
            if (old.type == element.type) {
                std::memcpy(target, old.at(vertex), formatOf(old.type).size);
            } else {
                encodeElement(element.type, old[vertex], target);
            }
        }
    }
    buffer.data = Blob::from(std::move(bytes));
}

void fitElementTypes(Mesh& mesh, ByteOrder order, const Fitting& fitting) {
    std::set<std::string_view> widened;
    for (VertexData* vertices : mesh.vertexSets()) {
        std::vector<ElementType> types;
        std::set<uint16_t> changedBindings;
        for (const VertexElement& element : vertices->elements) {
            const ElementType type = types.emplace_back(typeFor(element, fitting.engine, order));
            if (type == element.type) continue;
            changedBindings.insert(element.binding);
            if (type <= ElementType::Float4) widened.insert(formatOf(element.type).name);
        }
        for (VertexBuffer& buffer : vertices->buffers) {
            if (changedBindings.contains(buffer.binding)) retypeBuffer(*vertices, buffer, types);
        }
    }
    if (widened.empty()) return;
    fitting.diagnostics.note("downgrade/retyped", fitting.source,
                             fmt::format("OGRE {} has no {} vertex elements: they are written as floats",
                                         toString(fitting.engine), join(widened, " or ")));
}

std::string_view unstorableLods(const Mesh& mesh, const MeshTraits& traits) {
    if (traits.lods == MeshTraits::Lods::Mixed) return {};
    if (mesh.lodStrategy == LodStrategy::ScreenRatioPixelCount) return "LOD by share of the screen";
    if (mesh.lodStrategy == LodStrategy::PixelCount && traits.lods == MeshTraits::Lods::SquaredDistances) {
        return "LOD by pixel count";
    }
    const auto differ = [](const LodLevel& a, const LodLevel& b) {
        return a.manualMesh.empty() != b.manualMesh.empty();
    };
    const bool mixed = std::adjacent_find(mesh.lods.begin(), mesh.lods.end(), differ) != mesh.lods.end();
    return mixed ? "manual and generated LOD levels in one mesh" : "";
}

void fitLods(Mesh& mesh, const MeshTraits& traits, const Fitting& fitting) {
    const std::string_view lacking = unstorableLods(mesh, traits);
    if (mesh.lods.empty() || lacking.empty()) return;
    fitting.lose(lacking, counted(mesh.lods.size(), "level") + " dropped");
    mesh.lods.clear();
    for (SubMesh& subMesh : mesh.subMeshes) subMesh.lods.clear();
    std::erase_if(mesh.edgeLists, [](const EdgeList& list) { return list.level > 0; });
}

void dropAnimatedNormals(Mesh& mesh, const Fitting& fitting) {
    bool dropped = false;
    for (Pose& pose : mesh.poses) dropped |= std::exchange(pose.hasNormals, false);
    for (VertexAnimation& animation : mesh.animations) {
        for (VertexTrack& track : animation.tracks) {
            for (MorphKey& key : track.morphKeys) dropped |= !std::exchange(key.normals, {}).empty();
        }
    }
    if (dropped) fitting.lose("normals in poses and morph keys", "they are dropped");
}

template <class Animation>
void dropBaseKeys(std::vector<Animation>& animations, const Fitting& fitting) {
    for (Animation& animation : animations) {
        if (animation.base) fitting.lose("base keyframes", fmt::format("that of '{}' is dropped", animation.name));
        animation.base.reset();
    }
}

// OGRE keeps bones in an array by id, and follows a null pointer where one is missing. Renumbering would break the
// meshes that use the skeleton.
void fillHandleGaps(Skeleton& skeleton, const Fitting& fitting) {
    std::set<std::string> names;
    std::set<uint16_t> handles;
    for (const Bone& bone : skeleton.bones) {
        names.insert(bone.name);
        handles.insert(bone.handle);
    }
    const size_t before = skeleton.bones.size();
    for (uint16_t handle = 0; before > 0 && handle < *handles.rbegin(); ++handle) {
        if (handles.contains(handle)) continue;
        std::string name = fmt::format("Unused{}", handle);
        while (names.contains(name)) name += '_';
        skeleton.bones.push_back({name, handle});
    }
    std::sort(skeleton.bones.begin(), skeleton.bones.end(),
              [](const Bone& a, const Bone& b) { return a.handle < b.handle; });
    if (skeleton.bones.size() == before) return;
    fitting.diagnostics.warning("skeleton/id-gap", fitting.source,
                                fmt::format("the bone ids have gaps, which OGRE cannot load: filled with {}",
                                            counted(skeleton.bones.size() - before, "unused bone")));
}

}  // namespace

EngineVersion firstEngineWith(ElementType type) {
    if (type >= ElementType::Half1) return {14, 3, 0};
    if (type >= ElementType::Int1010102Norm) return {13, 5, 0};
    if (type >= ElementType::Byte4) return {1, 10, 12};
    if (type >= ElementType::Double1) return {1, 9, 0};
    if (type >= ElementType::ColourArgb) return {1, 2, 0};
    return {0, 9, 0};
}

void fitMeshToEngine(Mesh& mesh, EngineVersion engine, ByteOrder order, const Place& source, Diagnostics& diagnostics) {
    const Fitting fitting{engine, source, diagnostics};
    const MeshTraits& traits = traitsOf(meshVersionFor(engine));
    fitElementTypes(mesh, order, fitting);
    fitLods(mesh, traits, fitting);
    if (!traits.animatedNormals) {
        dropAnimatedNormals(mesh, fitting);
        dropBaseKeys(mesh.animations, fitting);
    }
    if (engine < EngineVersion{1, 2, 0} && (!mesh.poses.empty() || !mesh.animations.empty())) {
        fitting.lose("poses or vertex animation", "they stay in the file, and it will ignore them");
    }
}

void fitSkeletonToEngine(Skeleton& skeleton, EngineVersion engine, const Place& source, Diagnostics& diagnostics) {
    const Fitting fitting{engine, source, diagnostics};
    fillHandleGaps(skeleton, fitting);
    if (skeleton.bones.size() > kMostBonesInOgre) {
        diagnostics.warning("skeleton/many-bones", source,
                            fmt::format("there are {} bones, and OGRE loads at most {} unless it is built for more",
                                        skeleton.bones.size(), kMostBonesInOgre));
    }
    if (skeletonVersionFor(engine) == SkeletonVersion::V1_80) return;
    dropBaseKeys(skeleton.animations, fitting);
    if (std::exchange(skeleton.blendMode, SkeletonBlendMode::Average) != SkeletonBlendMode::Average) {
        fitting.lose("blend mode in skeleton files", "the program must choose cumulative blending itself");
    }
}

}  // namespace ogrecook
