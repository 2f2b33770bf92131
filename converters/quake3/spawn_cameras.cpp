#include "converters/quake3/spawn_cameras.h"

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>

#include "formats/base/text.h"

namespace ogrecook::quake3 {
namespace {

constexpr float kEyeHeight = 26;
constexpr float kNearPlane = 4;

enum class Role { Spawn, TeamSpawn, Intermission, Other };

Role roleOf(const Entity& entity) {
    const std::string name = toLower(entity["classname"]);
    if (name == "info_player_start" || name == "info_player_deathmatch") return Role::Spawn;
    if (name == "info_player_intermission" || name == "info_intermission") return Role::Intermission;
    const bool ofTeam = name.starts_with("team_ctf_") && (name.ends_with("spawn") || name.ends_with("player"));
    return ofTeam || name.starts_with("info_player_") ? Role::TeamSpawn : Role::Other;
}

Vec3 anglesToward(const Vec3& direction) {
    return glm::degrees(
        Vec3(std::atan2(-direction.z, glm::length(Vec2(direction))), std::atan2(direction.y, direction.x), 0));
}

}  // namespace

std::vector<Viewpoint> viewpointsOf(std::span<const Entity> entities) {
    std::vector<Viewpoint> viewpoints;
    for (const Role role : {Role::Spawn, Role::TeamSpawn}) {
        for (const Entity& entity : entities) {
            if (roleOf(entity) != role) continue;
            viewpoints.push_back({fmt::format("spawn{}", viewpoints.size() + 1),
                                  entity.vector("origin") + Vec3(0, 0, kEyeHeight), entity.angles()});
        }
    }
    std::map<std::string, const Entity*> targets;
    for (const Entity& entity : entities) targets.emplace(toLower(entity["targetname"]), &entity);
    targets.erase("");

    const size_t spawnCount = viewpoints.size();
    for (const Entity& entity : entities) {
        if (roleOf(entity) != Role::Intermission) continue;
        const Vec3 eye = entity.vector("origin");
        const auto target = targets.find(toLower(entity["target"]));
        viewpoints.push_back(
            {fmt::format("intermission{}", viewpoints.size() - spawnCount + 1), eye,
             target == targets.end() ? entity.angles() : anglesToward(target->second->vector("origin") - eye)});
    }
    return viewpoints;
}

void addCameras(PackBuilder& builder, std::span<const Viewpoint> viewpoints) {
    // A camera looks along its -Z with +Y up; a player with no angles looks along +X with +Z up.
    const Quat level = glm::quat_cast(Mat3(Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(-1, 0, 0)));
    for (const Viewpoint& viewpoint : viewpoints) {
        const Vec3 angles = glm::radians(viewpoint.angles);
        const Quat turn = glm::angleAxis(angles.y, Vec3(0, 0, 1)) * glm::angleAxis(angles.x, Vec3(0, 1, 0)) *
                          glm::angleAxis(angles.z, Vec3(1, 0, 0));
        builder.writer.add(pack::Camera{.name = builder.writer.addText(viewpoint.name),
                                        .node = builder.addNode(viewpoint.name, {viewpoint.eye, turn * level}),
                                        .fieldOfView = kPi / 2,
                                        .horizontal = true,
                                        .nearClip = kNearPlane});
    }
}

}  // namespace ogrecook::quake3
