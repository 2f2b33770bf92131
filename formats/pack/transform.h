#pragma once

// The arithmetic of the node tree, which cooking and drawing must agree on.

#include "formats/pack/scene.h"

namespace ogrecook::pack {

// The transform of a child in its parent's parent's space.
Transform compose(const Transform& parent, const Transform& child);

// `rotation`, and then the shortest turn that brings its `localDirection` onto `direction`. This is how OGRE aims a
// node: it may roll, and it turns right round about its own Y axis.
glm::quat turnedToward(const glm::quat& rotation, const glm::vec3& localDirection, const glm::vec3& direction);

}  // namespace ogrecook::pack
