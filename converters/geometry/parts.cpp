#include "converters/geometry/parts.h"

#include <algorithm>
#include <glm/common.hpp>
#include <set>

#include "converters/geometry/groups.h"
#include "converters/geometry/optimize.h"
#include "formats/base/diagnostic.h"
#include "formats/mesh/mesh_rules.h"

namespace ogrecook {
namespace {

void requireRoomForPoses(size_t count) {
    if (count > UINT16_MAX) fail("limit/poses", {}, fmt::format("there would be more than {} poses", UINT16_MAX));
}

// `numbers` has each pose's new index, or kNoVertex.
void renumberPoses(VertexTrack& track, const std::vector<uint32_t>& numbers) {
    for (PoseKey& key : track.poseKeys) {
        std::erase_if(key.influences, [&](const PoseInfluence& each) { return numbers[each.pose] == kNoVertex; });
        for (PoseInfluence& each : key.influences) each.pose = numbers[each.pose];
    }
}

void removeTracks(Mesh& mesh, const std::function<bool(const VertexTrack&)>& unwanted) {
    for (auto animation = mesh.animations.begin(); animation != mesh.animations.end();) {
        const bool emptied = std::erase_if(animation->tracks, unwanted) > 0 && animation->tracks.empty();
        animation = emptied ? mesh.animations.erase(animation) : animation + 1;
    }
}

// `targets` has each target's new number, or kNoVertex.
void retargetAnimation(Mesh& mesh, const std::vector<uint32_t>& targets) {
    removeTracks(mesh, [&](const VertexTrack& track) { return targets[track.target] == kNoVertex; });
    removePoses(mesh, [&](const Pose& pose) { return targets[pose.target] == kNoVertex; });
    for (Pose& pose : mesh.poses) pose.target = targets[pose.target];
    for (VertexAnimation& animation : mesh.animations) {
        for (VertexTrack& track : animation.tracks) track.target = targets[track.target];
    }
}

void copySharedAnimation(Mesh& mesh, uint16_t target) {
    std::vector<uint32_t> copies(mesh.poses.size(), kNoVertex);
    for (size_t index = 0; index < copies.size(); ++index) {
        if (mesh.poses[index].target != 0) continue;
        copies[index] = mesh.poses.size();
        mesh.poses.push_back(mesh.poses[index]);
        mesh.poses.back().target = target;
    }
    requireRoomForPoses(mesh.poses.size());
    for (VertexAnimation& animation : mesh.animations) {
        const auto shared = std::ranges::find(animation.tracks, 0, &VertexTrack::target);
        if (shared == animation.tracks.end()) continue;
        VertexTrack copy = *shared;
        copy.target = target;
        renumberPoses(copy, copies);
        animation.tracks.push_back(std::move(copy));
    }
}

void appendNames(Mesh& mesh, const std::vector<SubMeshName>& names) {
    std::set<std::string> taken;
    for (const SubMeshName& each : mesh.names) taken.insert(each.name);
    for (const SubMeshName& each : names) {
        std::string name = each.name;
        for (int number = 2; !taken.insert(name).second; ++number) name = fmt::format("{}.{}", each.name, number);
        mesh.names.push_back({static_cast<uint16_t>(mesh.subMeshes.size() + each.subMesh), name});
    }
}

void appendAnimation(Mesh& mesh, Mesh& other) {
    requireRoomForPoses(mesh.poses.size() + other.poses.size());
    std::vector<uint32_t> targets = countingUp(other.subMeshes.size() + 1);
    for (uint32_t& target : std::span(targets).subspan(1)) target += mesh.subMeshes.size();
    retargetAnimation(other, targets);
    std::vector<uint32_t> poses = countingUp(other.poses.size());
    for (uint32_t& pose : poses) pose += mesh.poses.size();
    append(mesh.poses, std::move(other.poses));

    for (VertexAnimation& animation : other.animations) {
        for (VertexTrack& track : animation.tracks) renumberPoses(track, poses);
        const auto namesake = std::ranges::find(mesh.animations, animation.name, &VertexAnimation::name);
        if (namesake == mesh.animations.end()) {
            mesh.animations.push_back(std::move(animation));
        } else {
            namesake->length = std::max(namesake->length, animation.length);
            append(namesake->tracks, std::move(animation.tracks));
        }
    }
}

}  // namespace

void removeSubMeshes(Mesh& mesh, const std::function<bool(size_t)>& unwanted) {
    std::vector<uint32_t> targets{kNoVertex};
    std::vector<SubMesh> kept;
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        targets.push_back(unwanted(index) ? kNoVertex : kept.size() + 1);
        if (targets.back() == kNoVertex) continue;
        kept.push_back(std::move(mesh.subMeshes[index]));
        if (!kept.back().vertices) targets[0] = 0;
    }
    mesh.subMeshes = std::move(kept);
    std::erase_if(mesh.names, [&](const SubMeshName& each) { return targets[each.subMesh + 1] == kNoVertex; });
    for (SubMeshName& each : mesh.names) each.subMesh = targets[each.subMesh + 1] - 1;
    retargetAnimation(mesh, targets);
    if (targets[0] == kNoVertex) mesh.sharedVertices.reset();
    if (mesh.sharedVertices) dropUnusedVertices(vertexSetsOf(mesh).front());
}

void removePoses(Mesh& mesh, const std::function<bool(const Pose&)>& unwanted) {
    std::vector<uint32_t> numbers;
    numbers.reserve(mesh.poses.size());
    uint32_t kept = 0;
    for (const Pose& pose : mesh.poses) numbers.push_back(unwanted(pose) ? kNoVertex : kept++);
    std::erase_if(mesh.poses, unwanted);
    if (mesh.poses.empty() && !numbers.empty()) {
        removeTracks(mesh, [](const VertexTrack& track) { return track.kind == VertexTrack::Kind::Pose; });
    }
    for (VertexAnimation& animation : mesh.animations) {
        for (VertexTrack& track : animation.tracks) renumberPoses(track, numbers);
    }
}

void unshareVertices(Mesh& mesh) {
    if (!mesh.sharedVertices) return;
    for (size_t index = 0; index < mesh.subMeshes.size(); ++index) {
        if (mesh.subMeshes[index].vertices) continue;
        const auto target = static_cast<uint16_t>(index + 1);
        mesh.subMeshes[index].vertices = mesh.sharedVertices;
        copySharedAnimation(mesh, target);
        // At once, so that only one whole copy exists at a time.
        const std::vector<VertexSet> sets = vertexSetsOf(mesh);
        dropUnusedVertices(*std::ranges::find(sets, target, &VertexSet::target));
    }
    removeSubMeshes(mesh, [](size_t) { return false; });
}

void appendMesh(Mesh& mesh, Mesh other) {
    if (mesh.subMeshes.size() + other.subMeshes.size() > kMostSubMeshes) {
        fail("limit/submeshes", {}, fmt::format("there would be more than {} submeshes", kMostSubMeshes));
    }
    unshareVertices(other);
    const MeshBounds own = mesh.bounds ? *mesh.bounds : measureBounds(mesh);
    const MeshBounds added = other.bounds ? *other.bounds : measureBounds(other);
    mesh.bounds = {glm::min(own.minimum, added.minimum), glm::max(own.maximum, added.maximum),
                   std::max(own.radius, added.radius)};
    appendNames(mesh, other.names);
    appendAnimation(mesh, other);
    append(mesh.subMeshes, std::move(other.subMeshes));
}

}  // namespace ogrecook
