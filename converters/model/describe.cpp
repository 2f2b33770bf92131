#include "converters/model/describe.h"

#include <map>

#include "formats/mesh/mesh_rules.h"

namespace ogrecook {
namespace {

Value pointValue(const Vec3& point) { return Value::array({point.x, point.y, point.z}); }

Value elementsValue(const VertexData& vertices) {
    Value list = Value::array();
    for (const VertexElement& element : vertices.elements) {
        const bool numbered = element.semantic == Semantic::TexCoord || element.index > 0;
        list.push(fmt::format("{}{}:{}", toString(element.semantic), numbered ? std::to_string(element.index) : "",
                              formatOf(element.type).name));
    }
    return list;
}

size_t trianglesOf(const Mesh& mesh, const SubMesh& subMesh) {
    const size_t indices = subMesh.indices.values.size();
    return triangleCount(subMesh.operation, indices > 0 ? indices : mesh.verticesOf(subMesh).count);
}

Value subMeshValue(const Mesh& mesh, const SubMesh& subMesh, std::string_view name) {
    const VertexData& vertices = mesh.verticesOf(subMesh);
    return Value::object({{"name", name},
                          {"material", subMesh.material},
                          {"operation", toString(subMesh.operation)},
                          {"triangles", trianglesOf(mesh, subMesh)},
                          {"indices", subMesh.indices.values.size()},
                          {"index_bits", subMesh.indices.needsWide() ? 32 : 16},
                          {"vertices", vertices.count},
                          {"shared", !subMesh.vertices},
                          {"weights", vertices.weights.size()},
                          {"extremes", subMesh.extremes.size()},
                          {"elements", elementsValue(vertices)}});
}

Value lodsValue(const Mesh& mesh) {
    Value list = Value::array();
    for (size_t level = 0; level < mesh.lods.size(); ++level) {
        size_t triangles = 0;
        for (const SubMesh& each : mesh.subMeshes)
            triangles += triangleCount(each.operation, each.lods[level].values.size());
        list.push(Value::object({{"value", mesh.lods[level].value},
                                 {"triangles", triangles},
                                 {"manual_mesh", mesh.lods[level].manualMesh}}));
    }
    return list;
}

Value animationValue(const auto& animation, size_t keys) {
    return Value::object(
        {{"name", animation.name}, {"length", animation.length}, {"tracks", animation.tracks.size()}, {"keys", keys}});
}

}  // namespace

void describeMesh(const Mesh& mesh, Value& facts) {
    size_t vertices = 0;
    size_t triangles = 0;
    for (const VertexData* set : mesh.vertexSets()) vertices += set->count;
    for (const SubMesh& subMesh : mesh.subMeshes) triangles += trianglesOf(mesh, subMesh);
    const MeshBounds bounds = mesh.bounds ? *mesh.bounds : measureBounds(mesh);
    facts.set("vertices", vertices);
    facts.set("triangles", triangles);
    facts.set("bounds", Value::object({{"minimum", pointValue(bounds.minimum)},
                                       {"maximum", pointValue(bounds.maximum)},
                                       {"radius", bounds.radius}}));
    facts.set("skeleton", mesh.skeleton.empty() ? Value() : mesh.skeleton);
    facts.set("edge_lists", !mesh.edgeLists.empty());

    Value& subMeshes = facts.set("submeshes", Value::array());
    const std::vector<std::string_view> names = mesh.subMeshNames();
    for (size_t index = 0; index < names.size(); ++index) {
        subMeshes.push(subMeshValue(mesh, mesh.subMeshes[index], names[index]));
    }
    facts.set("lod_strategy", mesh.lods.empty() ? Value() : toString(mesh.lodStrategy));
    facts.set("lods", lodsValue(mesh));
    Value& poses = facts.set("poses", Value::array());
    for (const Pose& pose : mesh.poses) {
        poses.push(Value::object({{"name", pose.name},
                                  {"target", pose.target == 0 ? "shared" : fmt::format("submesh {}", pose.target - 1)},
                                  {"vertices", pose.offsets.size()},
                                  {"normals", pose.hasNormals}}));
    }
    Value& animations = facts.set("animations", Value::array());
    for (const VertexAnimation& animation : mesh.animations) {
        size_t keys = 0;
        for (const VertexTrack& track : animation.tracks) keys += track.morphKeys.size() + track.poseKeys.size();
        animations.push(animationValue(animation, keys));
    }
}

void describeSkeleton(const Skeleton& skeleton, Value& facts) {
    std::map<uint16_t, std::string_view> names;
    for (const Bone& bone : skeleton.bones) names[bone.handle] = bone.name;
    facts.set("blend_mode", skeleton.blendMode == SkeletonBlendMode::Cumulative ? "cumulative" : "average");
    Value& bones = facts.set("bones", Value::array());
    for (const Bone& bone : skeleton.bones) {
        bones.push(Value::object({{"id", bone.handle},
                                  {"name", bone.name},
                                  {"parent", bone.parent ? names[*bone.parent] : Value()},
                                  {"position", pointValue(bone.position)}}));
    }
    Value& animations = facts.set("animations", Value::array());
    for (const SkeletalAnimation& animation : skeleton.animations) {
        size_t keys = 0;
        for (const BoneTrack& track : animation.tracks) keys += track.keys.size();
        animations.push(animationValue(animation, keys));
    }
    Value& links = facts.set("links", Value::array());
    for (const SkeletonLink& link : skeleton.links)
        links.push(Value::object({{"skeleton", link.skeleton}, {"scale", link.scale}}));
}

}  // namespace ogrecook
