#include "testing/posing.h"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>
#include <map>
#include <stdexcept>

namespace ogrecook::testing {
namespace {

BoneKey keyAt(const SkeletalAnimation& animation, uint16_t bone, float time) {
    const auto track = std::ranges::find(animation.tracks, bone, &BoneTrack::bone);
    if (track == animation.tracks.end() || track->keys.empty()) return {};
    const auto to = std::ranges::lower_bound(track->keys, time, {}, &BoneKey::time);
    if (to == track->keys.end()) return track->keys.back();
    if (to == track->keys.begin()) return *to;
    const BoneKey& from = *(to - 1);
    const float share = (time - from.time) / (to->time - from.time);
    const Quat nearer = glm::dot(from.rotation, to->rotation) < 0 ? -to->rotation : to->rotation;
    return {time, glm::normalize(from.rotation * (1 - share) + nearer * share),
            glm::mix(from.translation, to->translation, share), glm::mix(from.scale, to->scale, share)};
}

// The bone in the model's space. OGRE multiplies scales apart from rotations.
Bone derived(const Skeleton& skeleton, const SkeletalAnimation& animation, uint16_t handle, float time) {
    Bone bone = *std::ranges::find(skeleton.bones, handle, &Bone::handle);
    const BoneKey key = keyAt(animation, handle, time);
    const Bone parent = bone.parent ? derived(skeleton, animation, *bone.parent, time) : Bone();
    bone.position = parent.position + parent.orientation * (parent.scale * (bone.position + key.translation));
    bone.orientation = parent.orientation * bone.orientation * key.rotation;
    bone.scale = parent.scale * bone.scale * key.scale;
    return bone;
}

std::vector<Vec3> cornersOf(const Mesh& mesh, const std::map<uint16_t, std::pair<Bone, Bone>>& restAndPosed) {
    std::vector<Vec3> corners;
    for (const SubMesh& subMesh : mesh.subMeshes) {
        const VertexData& vertices = mesh.verticesOf(subMesh);
        const ElementView positions = vertices.view(*vertices.findElement(Semantic::Position));
        std::vector<Vec4> sums(vertices.count, Vec4(0));
        for (const BoneWeight& weight : vertices.weights) {
            if (restAndPosed.empty()) break;
            const auto& [rest, posed] = restAndPosed.at(weight.bone);
            const Vec3 offset = (Vec3(positions[weight.vertex]) - rest.position) * posed.scale / rest.scale;
            const Vec3 moved = posed.position + posed.orientation * glm::inverse(rest.orientation) * offset;
            sums[weight.vertex] += Vec4(moved, 1) * weight.weight;
        }
        for (const uint32_t vertex : subMesh.indices.values) {
            corners.emplace_back(sums[vertex].w > 0 ? sums[vertex] / sums[vertex].w : positions[vertex]);
        }
    }
    return corners;
}

float furthestFrom(const std::vector<Vec3>& points, const std::vector<Vec3>& others) {
    float furthest = 0;
    for (const Vec3& point : points) {
        float nearest = INFINITY;
        for (const Vec3& other : others) {
            nearest = std::min(nearest, glm::distance(point, other));
            if (nearest <= furthest) break;
        }
        furthest = std::max(furthest, nearest);
    }
    return furthest;
}

}  // namespace

std::vector<Vec3> restCorners(const Mesh& mesh) { return cornersOf(mesh, {}); }

std::vector<Vec3> posedCorners(const Mesh& mesh, const Skeleton& skeleton, std::string_view animation, float time) {
    const auto played = std::ranges::find(skeleton.animations, animation, &SkeletalAnimation::name);
    if (played == skeleton.animations.end()) throw std::invalid_argument("no animation " + std::string(animation));
    std::map<uint16_t, std::pair<Bone, Bone>> restAndPosed;
    for (const Bone& bone : skeleton.bones) {
        restAndPosed[bone.handle] = {derived(skeleton, {}, bone.handle, 0),
                                     derived(skeleton, *played, bone.handle, time)};
    }
    return cornersOf(mesh, restAndPosed);
}

float gapBetween(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
    return std::max(furthestFrom(a, b), furthestFrom(b, a));
}

}  // namespace ogrecook::testing
