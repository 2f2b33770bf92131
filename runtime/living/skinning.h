#pragma once

#include <vector>

#include <glm/mat4x4.hpp>

#include "formats/pack/animation.h"
#include "formats/pack/pack.h"

namespace ogrecook::runtime {

// Each bone's transform in the model's space. With no playbacks, the rest pose.
std::vector<pack::Transform> poseSkeleton(const pack::Pack& pack, const pack::Skeleton& skeleton,
                                          std::span<const pack::Playback> playbacks, double time);

// What carries a vertex from where each bone rests to where it is posed.
std::vector<glm::mat4> skinningMatrices(std::span<const pack::Transform> rest, std::span<const pack::Transform> posed);

// Moves the vertices in place. There are as many positions as `bones`, and as many normals or none; every bone that
// has weight must have a matrix.
void skinVertices(std::span<const glm::mat4> matrices, std::span<const pack::VertexBones> bones,
                  std::span<glm::vec3> positions, std::span<glm::vec3> normals);

}  // namespace ogrecook::runtime
