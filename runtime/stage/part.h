#pragma once

// How a kind of content (animation, particles, a map, terrain, overlays) joins the picture.
// runtime/renderer/parts.cpp lists the parts.

#include <memory>
#include <string>
#include <vector>

#include "runtime/stage/geometry.h"
#include "runtime/stage/view.h"

namespace ogrecook::runtime {

enum class Space {
    World,
    Sky,     // as World, but on the far plane, however near or far it is
    View,    // Item::transform leads to view space
    Screen,  // to the viewport: (0, 0) is its top left, (1, 1) its bottom right; never fogged
};

// Something to draw with a material. Items are drawn by queue, then by their material's order,
// then far to near if it asks for that, and otherwise as they were added.
struct Item {
    Geometry geometry;
    pack::Index material = 0;
    glm::mat4 transform{1};
    Space space = Space::World;
    std::uint32_t queue = pack::kMainQueue;
    glm::vec3 centre{0};  // a world-space sphere: sorts the item and picks its lights
    float radius = 0;
    glm::vec4 tint{1};  // multiplies the colour of every pass
    // Drawn in place, by queue alone, ignoring the material's order and depth sorting.
    bool keepsOrder = false;
    // If its material is opaque, drawn with the others of that material, which saves changes of state.
    bool groups = false;
    // Its vertices are new in each frame, so leaving out the triangles that draw nothing costs no further upload.
    bool sieved = false;
    // Neither tests nor writes depth, whatever the material says.
    bool ignoresDepth = false;
};

// The scene at the time of one frame.
struct Moment {
    double time = 0;        // seconds
    std::string animation;  // the clip asked for on the command line, if any
    FrameMemory* memory = nullptr;
    std::span<const pack::Transform> nodes;  // in world space; empty during poseNodes
};

// The calls come in this order for each frame; times may come in any order. A part throws Error
// on a record that makes no sense.
class Part {
public:
    Part() = default;
    Part(const Part&) = delete;
    Part& operator=(const Part&) = delete;
    virtual ~Part() = default;

    // Changes the nodes' transforms, which are relative to their parents.
    virtual void poseNodes(const Moment& /*moment*/, std::span<pack::Transform> /*local*/) {}

    // Replaces the object-space bounds of an entity that poseVertices moves.
    virtual void poseBounds(const Moment& /*moment*/, pack::Index /*entity*/, pack::Box& /*bounds*/) {}

    // Adds, in world space, what addItems may draw: for framing and for fitted clip planes.
    virtual void addBounds(const Moment& /*moment*/, pack::Box& /*bounds*/) {}

    // Replaces streams of one vertex set of an entity in sight. Called from several threads.
    virtual void poseVertices(const Moment& /*moment*/, pack::Index /*entity*/, pack::Index /*vertexSet*/,
                              Vertices& /*vertices*/) const {}

    // Called once for each viewport.
    virtual void addItems(const Moment& /*moment*/, const View& /*view*/, std::vector<Item>& /*items*/) {}
};

// Makes a part for a pack, which outlives it, or nothing if the pack has no such content.
using PartMaker = std::unique_ptr<Part> (*)(const pack::Pack& pack);

}  // namespace ogrecook::runtime
