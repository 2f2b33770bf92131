#pragma once

// Overlays, laid out in full when they are cooked: every edge of a panel or a letter is a linear function of the
// viewport's size, so the runtime needs to know nothing of elements, alignment or fonts.

#include "formats/pack/scene.h"

namespace ogrecook::pack {

// In pixels: dot(length, (width of the viewport, height of the viewport, 1)).
using ScreenLength = glm::vec3;

struct OverlayQuad {
    ScreenLength left{0};
    ScreenLength top{0};
    ScreenLength right{0};
    ScreenLength bottom{0};
    glm::vec4 coordinates{0, 0, 1, 1};  // at the left, top, right and bottom
    Rgba8 topColour;
    Rgba8 bottomColour;
};

struct OverlayBatch {
    static constexpr TableId kTable{"OVLB", 1};

    Index material = 0;
    Array<OverlayQuad> quads;
    Array<glm::vec2> tiling;  // for each coordinate set: multiplies the right and bottom coordinates
};

// A mesh that rides with the camera, such as a cockpit.
struct OverlayModel {
    static constexpr TableId kTable{"OVLM", 1};

    Index mesh = 0;
    Array<Index> materials;  // as Entity::materials
    Transform transform;     // in view space
};

// Drawn in the order of the table: first the models, then the batches.
struct Overlay {
    static constexpr TableId kTable{"OVLY", 1};

    Text name;
    Range<OverlayModel> models;
    Range<OverlayBatch> batches;
    // Applied to the batches in this order, where the viewport runs from -1 to 1 and Y is up.
    glm::vec2 scale{1};
    float rotation = 0;  // radians, anticlockwise
    glm::vec2 scroll{0};
};

}  // namespace ogrecook::pack
