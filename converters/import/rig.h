#pragma once

// A source's hierarchy and its motion, as plain matrices over time. Each importer says what its format means in these
// terms; rig_skeleton.h then says the same in OGRE's narrower ones.

#include <functional>
#include <glm/ext/matrix_double4x4.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <glm/ext/vector_double3.hpp>
#include <optional>
#include <string>
#include <vector>

namespace ogrecook {

using Matrix = glm::dmat4;

// Scales, then rotates, then moves.
struct Placement {
    glm::dvec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
};

// A scale of zero becomes a tiny one, so that the rotation can still be told.
Matrix toMatrix(const Placement& placement);
// Drops any skew. A mirror image gets a negative scale in X.
Placement toPlacement(const Matrix& matrix);
// The placement with 1 for any scale of zero: what starts out shrunk to nothing must still have a shape at rest.
Placement withVolume(Placement placement);
bool isInvertible(const Matrix& matrix);
// Equal but for what storing them as floats may have done.
bool nearlyEqual(const Matrix& a, const Matrix& b);

// Turns a Z-up world into a Y-up one, exactly.
Matrix zUpToYUp();

struct RigNode {
    enum class Role {
        Frame,   // folded into its children, unless it moves
        Marker,  // a bone, where the skeleton has room
        Joint,   // always a bone
    };

    std::string name;
    std::optional<size_t> parent;
    Role role = Role::Frame;
    Matrix local{1};             // at rest, within the parent
    std::optional<Matrix> bind;  // where a joint stood in the world when the skin was bound, if not at rest
};

struct Motion {
    size_t node = 0;
    std::vector<double> times;  // of the source's keys, in seconds and in any order
    std::function<Matrix(double)> localAt;
    // What is known of it saves sampling.
    bool curves = true;  // between keys it may do other than move straight and turn evenly
    bool scales = true;  // its scale may differ from that at rest
};

// One of the source's timelines.
struct Take {
    std::string name;
    double length = 0;
    std::vector<Motion> motions;
};

struct Rig {
    std::string file;  // for messages
    std::vector<RigNode> nodes;
    std::vector<Take> takes;
};

// Every node's index, each after its parent's. Throws `import/cycle`.
std::vector<size_t> parentsFirst(const Rig& rig);

// Where each node is in the world in the bind pose, which is the pose that a mesh's vertices must be stored in.
std::vector<Matrix> bindPose(const Rig& rig);

}  // namespace ogrecook
