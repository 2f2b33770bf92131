#pragma once

#include "runtime/frame/frame.h"
#include "runtime/stage/space.h"

namespace ogrecook::runtime {

// One camera looking into one viewport. View space has +X right, +Y up and looks along -Z; clip
// space has +Y up and depth from 1 (near) to 0 (far).
struct View {
    pack::Viewport viewport;
    PixelRectangle pixels;
    glm::vec3 eye{0};
    glm::quat rotation{1, 0, 0, 0};
    pack::Projection projection = pack::Projection::Perspective;
    float nearClip = 0;
    float farClip = 0;
    bool fittedFarClip = false;
    float depthStep = 0;  // what a depth bias of one adds
    glm::mat4 worldToView{1};
    glm::mat4 viewToClip{1};
    Frustum frustum;
    bool culls = true;  // off: everything is to be drawn, to prove that culling changes nothing

    [[nodiscard]] bool sees(const pack::Box& box) const { return !culls || frustum.touches(box); }
    // How many pixels a unit of length covers at a distance of one (orthographic: at any).
    [[nodiscard]] float pixelsPerUnit() const { return viewToClip[1][1] * static_cast<float>(pixels.height) / 2; }
};

}  // namespace ogrecook::runtime
