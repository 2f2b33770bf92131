#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "converters/diff/content.h"
#include "converters/geometry/groups.h"
#include "converters/geometry/streams.h"
#include "converters/geometry/triangles.h"
#include "formats/base/hash.h"
#include "formats/mesh/mesh_rules.h"

namespace ogrecook {
namespace {

using SharedAttributes = std::shared_ptr<const std::vector<AttributeValues>>;

AttributeValues poseAttribute(const Pose& pose) {
    std::vector<PoseOffset> offsets = pose.offsets;
    std::ranges::stable_sort(offsets, {}, &PoseOffset::vertex);
    AttributeValues attribute{fmt::format("pose '{}'", pose.name), 6, {}, std::vector<uint32_t>()};
    for (const auto& [vertex, position, normal] : offsets) {
        attribute.vertices->push_back(vertex);
        attribute.values.insert(attribute.values.end(),
                                {position.x, position.y, position.z, normal.x, normal.y, normal.z});
    }
    return attribute;
}

// Poses and morph keys are attributes too, since they number vertices in an order that does not count.
SharedAttributes attributesOf(const Mesh& mesh, uint16_t target) {
    const VertexData& vertices = *mesh.targetVertices(target);
    std::vector<AttributeValues> attributes{denseAttribute<Vec3>("position", readPositions(vertices))};
    for (const VertexElement& element : vertices.elements) {
        const bool compiled = element.semantic == Semantic::BlendWeights || element.semantic == Semantic::BlendIndices;
        if ((element.semantic == Semantic::Position && element.index == 0) || (compiled && !vertices.weights.empty()))
            continue;
        std::string name(toString(element.semantic));
        if (element.index > 0 || element.semantic == Semantic::TexCoord) name += fmt::format(" {}", element.index);
        attributes.push_back(denseAttribute<Vec4>(name, readStream<Vec4>(vertices, element.semantic, element.index)));
    }
    if (!vertices.weights.empty()) attributes.push_back(weightsAttribute(vertices.weights, vertices.count));
    for (const Pose& pose : mesh.poses) {
        if (pose.target == target) attributes.push_back(poseAttribute(pose));
    }
    for (const VertexAnimation& animation : mesh.animations) {
        const auto track = std::ranges::find(animation.tracks, target, &VertexTrack::target);
        for (size_t index = 0; track != animation.tracks.end() && index < track->morphKeys.size(); ++index) {
            const MorphKey& key = track->morphKeys[index];
            const std::string name = fmt::format("key {} of '{}'", index, animation.name);
            attributes.push_back(denseAttribute<Vec3>("position at " + name, key.positions));
            if (!key.normals.empty()) attributes.push_back(denseAttribute<Vec3>("normal at " + name, key.normals));
        }
    }
    return std::make_shared<const std::vector<AttributeValues>>(std::move(attributes));
}

Primitives primitivesOf(Operation operation, std::vector<uint32_t> indices, const SharedAttributes& attributes) {
    if (drawsTriangles(operation)) return {3, triangleList(operation, indices), attributes};
    if (operation != Operation::LineStrip)
        return {operation == Operation::LineList ? 2U : 1U, std::move(indices), attributes};
    Primitives lines{2, {}, attributes};
    for (size_t i = 1; i < indices.size(); ++i) lines.indices.insert(lines.indices.end(), {indices[i - 1], indices[i]});
    return lines;
}

void addBaseKey(Content& content, const std::optional<BaseKey>& base) {
    if (base) content.addValue("base key", base->time).text = base->animation;
}

void addVertexTracks(Content& content, const Mesh& mesh, uint16_t target) {
    for (const VertexAnimation& animation : mesh.animations) {
        const auto track = std::ranges::find(animation.tracks, target, &VertexTrack::target);
        if (track == animation.tracks.end()) continue;
        Content& keys = content.addNamed("track of", animation.name);
        if (track->kind == VertexTrack::Kind::Morph) {
            keys.addEach("times", track->morphKeys, &MorphKey::time);
            continue;
        }
        keys.addEach("times", track->poseKeys, &PoseKey::time);
        std::map<uint16_t, std::vector<float>> influences;
        for (size_t key = 0; key < track->poseKeys.size(); ++key) {
            for (const PoseInfluence& each : track->poseKeys[key].influences) {
                if (each.influence == 0) continue;
                influences[each.pose].resize(track->poseKeys.size());
                influences[each.pose][key] += each.influence;
            }
        }
        for (const auto& [pose, values] : influences) {
            keys.addValues<float>(fmt::format("influences of '{}'", mesh.poses[pose].name), values);
        }
    }
}

void addSubMesh(Content& root, const Mesh& mesh, size_t index, std::string_view name, const SharedAttributes& shared) {
    const SubMesh& subMesh = mesh.subMeshes[index];
    const auto target = static_cast<uint16_t>(subMesh.vertices ? index + 1 : 0);
    const SharedAttributes attributes = target == 0 ? shared : attributesOf(mesh, target);
    Content& content = name.empty() ? root.addNamed("submesh of", subMesh.material) : root.addNamed("submesh", name);
    content.renamable = true;
    content.add("name", name);
    content.add("material", subMesh.material);
    if (subMesh.operation > Operation::TriangleFan) content.add("operation", toString(subMesh.operation));
    const std::vector<uint32_t>& indices = subMesh.indices.values;
    content.primitives = primitivesOf(
        subMesh.operation, indices.empty() ? countingUp(mesh.verticesOf(subMesh).count) : indices, attributes);
    for (size_t level = 0; level < subMesh.lods.size(); ++level) {
        content.add(fmt::format("LOD {}", level + 1)).primitives =
            primitivesOf(subMesh.operation, subMesh.lods[level].values, attributes);
    }
    for (const TextureAlias& each : subMesh.textureAliases)
        content.addNamed("texture alias", each.alias).text = each.texture;
    if (!subMesh.extremes.empty()) content.addValues<Vec3>("extremes", subMesh.extremes);
    addVertexTracks(content, mesh, target);
}

void addMesh(Content& root, const Mesh& mesh) {
    const SharedAttributes shared = mesh.sharedVertices ? attributesOf(mesh, 0) : nullptr;
    const std::vector<std::string_view> names = mesh.subMeshNames();
    for (size_t index = 0; index < names.size(); ++index) addSubMesh(root, mesh, index, names[index], shared);
    root.add("skeleton link", mesh.skeleton);
    // Older versions cannot say where distances are measured from.
    const bool byDistance = mesh.lodStrategy <= LodStrategy::DistanceBox;
    if (!mesh.lods.empty()) root.add("LOD strategy", byDistance ? "distance" : toString(mesh.lodStrategy));
    for (size_t level = 0; level < mesh.lods.size(); ++level) {
        root.addValue(fmt::format("LOD {}", level + 1), mesh.lods[level].value).text = mesh.lods[level].manualMesh;
    }
    for (const VertexAnimation& animation : mesh.animations) {
        Content& content = root.addNamed("vertex animation", animation.name);
        content.addValue("length", animation.length);
        addBaseKey(content, animation.base);
    }
    if (!mesh.edgeLists.empty()) root.add("edge lists").derived = true;
}

void addSkeleton(Content& root, const Skeleton& skeleton) {
    std::map<uint16_t, std::string> names;
    for (const Bone& bone : skeleton.bones) names[bone.handle] = bone.name;
    root.add("blend mode", skeleton.blendMode == SkeletonBlendMode::Average ? "average" : "cumulative");
    for (const Bone& bone : skeleton.bones) {
        Content& content = root.addNamed("bone", bone.name);
        content.add("handle", std::to_string(bone.handle));
        content.add("parent", bone.parent ? names[*bone.parent] : "");
        content.addValue("position", bone.position);
        content.addValue("orientation", bone.orientation);
        content.addValue("scale", bone.scale);
    }
    for (const SkeletalAnimation& animation : skeleton.animations) {
        Content& content = root.addNamed("animation", animation.name);
        content.addValue("length", animation.length);
        addBaseKey(content, animation.base);
        for (const BoneTrack& track : animation.tracks) {
            Content& keys = content.addNamed("track", names[track.bone]);
            keys.addEach("times", track.keys, &BoneKey::time);
            keys.addEach("translations", track.keys, &BoneKey::translation);
            keys.addEach("rotations", track.keys, &BoneKey::rotation);
            keys.addEach("scales", track.keys, &BoneKey::scale);
        }
    }
    for (const SkeletonLink& link : skeleton.links)
        root.addNamed("link to", link.skeleton).addValue("scale", link.scale);
}

}  // namespace

Content contentOf(const Model& model) {
    Content root;
    if (model.mesh) addMesh(root, *model.mesh);
    if (model.skeleton) addSkeleton(root, *model.skeleton);
    if (!model.materialScript.empty())
        root.add("materials", contentDigest(asBytes(model.materialScript))).derived = true;
    for (const EmbeddedTexture& texture : model.textures) {
        Content& content = root.addNamed("texture", texture.name);
        content.text = contentDigest(texture.contents.bytes());
        content.derived = true;
    }
    return root;
}

}  // namespace ogrecook
