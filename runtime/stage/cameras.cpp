#include "runtime/stage/cameras.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "formats/base/diagnostic.h"
#include "formats/base/text.h"

namespace ogrecook::runtime {
namespace {

constexpr float kFramingMargin = 1.08F;
constexpr float kClipMargin = 0.01F;           // of the far distance
constexpr float kLeastNearOverFar = 1e-6F;     // of a fitted near plane
constexpr float kUsualNearOverFar = 5e-4F;     // of the cameras that people choose depth biases under
constexpr float kDepthStep = 1.0F / 16777216;  // that of a 24-bit depth buffer

pack::Index cameraNamed(const pack::Pack& pack, const std::string& name) {
    std::vector<std::string_view> names;
    for (const pack::Camera& camera : pack.all<pack::Camera>()) names.push_back(pack.text(camera.name));
    const auto found = std::ranges::find(names, name);
    if (found != names.end()) return static_cast<pack::Index>(found - names.begin());
    const std::string guess = didYouMean(name, names);
    fail("ref/camera", {pack.name()}, fmt::format("the pack has no camera '{}'", name),
         guess.empty() ? "`ogrecook info` lists its cameras" : guess);
}

// Edges are rounded, rather than sizes, so that neighbours meet.
PixelRectangle pixelsOf(const glm::vec4& rectangle, const Shot& shot) {
    const auto edge = [](float fraction, std::uint32_t size) {
        return static_cast<std::uint32_t>(std::lround(std::clamp(fraction, 0.0F, 1.0F) * static_cast<float>(size)));
    };
    const std::uint32_t left = edge(rectangle.x, shot.width);
    const std::uint32_t top = edge(rectangle.y, shot.height);
    return {left, top, std::max(edge(rectangle.x + rectangle.z, shot.width), left) - left,
            std::max(edge(rectangle.y + rectangle.w, shot.height), top) - top};
}

// Half the width and height of what is seen: at a distance of one, or by an orthographic camera at any.
glm::vec2 halfWindowOf(const pack::Camera& camera, const PixelRectangle& pixels) {
    const float aspect = static_cast<float>(pixels.width) / static_cast<float>(pixels.height);
    if (camera.projection == pack::Projection::Orthographic)
        return glm::vec2(aspect, 1) * (camera.orthographicHeight / 2);
    return (camera.horizontal ? glm::vec2(1, 1 / aspect) : glm::vec2(aspect, 1)) * std::tan(camera.fieldOfView / 2);
}

glm::mat4 projectionOf(const View& view, const glm::vec2& halfWindow) {
    const float depth = view.farClip - view.nearClip;
    glm::mat4 matrix(0);
    matrix[0][0] = 1 / halfWindow.x;
    matrix[1][1] = 1 / halfWindow.y;
    if (view.projection == pack::Projection::Orthographic) {
        matrix[2][2] = 1 / depth;
        matrix[3][2] = view.farClip / depth;
        matrix[3][3] = 1;
    } else {
        matrix[2][2] = view.nearClip / depth;
        matrix[3][2] = view.nearClip * (view.farClip / depth);
        matrix[2][3] = -1;
    }
    return matrix;
}

// How far back from its centre the box is wholly in sight.
float distanceToSee(const pack::Box& box, const glm::quat& rotation, const glm::vec2& halfWindow) {
    constexpr unsigned kCorners = 8;
    float distance = 0;
    for (unsigned corner = 0; corner < kCorners; ++corner) {
        const glm::vec3 side(corner & 1U, (corner >> 1U) & 1U, corner >> 2U);
        const glm::vec3 point = glm::inverse(rotation) * ((side * 2.0F - 1.0F) * box.halfSize());
        const glm::vec2 needed = glm::abs(glm::vec2(point)) * kFramingMargin / halfWindow;
        distance = std::max(distance, point.z + std::max(needed.x, needed.y));
    }
    return distance;
}

class CameraRig {
public:
    CameraRig(const pack::Pack& pack, const Shot& shot, std::span<const pack::Transform> nodes,
              const std::function<pack::Box()>& sceneBounds)
        : pack_(pack), shot_(shot), nodes_(nodes), sceneBounds_(sceneBounds), environment_(pack::environmentOf(pack)) {}

    View look(const pack::Viewport& viewport, const PixelRectangle& pixels) {
        pack::Index index = viewport.camera != pack::kNone ? viewport.camera : environment_.camera;
        if (index == pack::kNone && !pack_.all<pack::Camera>().empty()) index = 0;
        const pack::Camera lens = lensOf(index);
        const glm::vec2 halfWindow = halfWindowOf(lens, pixels);

        View view{.viewport = viewport, .pixels = pixels, .projection = lens.projection, .culls = shot_.culls};
        if (index != pack::kNone) {
            const pack::Transform& node = nodes_[pack_.at<pack::Camera>(index).node];
            view.eye = node.position;
            view.rotation = glm::normalize(node.rotation);
        } else if (!shot_.eye) {
            frameEverything(view, halfWindow);
        }
        followShot(view);
        view.worldToView = glm::translate(glm::mat4_cast(glm::inverse(view.rotation)), -view.eye);
        setClipPlanes(view, lens);
        view.viewToClip = projectionOf(view, halfWindow);
        view.frustum = Frustum(view.viewToClip * view.worldToView);
        return view;
    }

private:
    pack::Camera lensOf(pack::Index index) const {
        const bool placed = shot_.eye || shot_.lookAt;
        pack::Camera lens;
        if (index != pack::kNone && (!shot_.eye || !shot_.camera.empty())) lens = pack_.at<pack::Camera>(index);
        if (placed || shot_.orbit) lens.nearClip = lens.farClip = 0;
        if (shot_.horizontalFieldOfView) {
            lens.projection = pack::Projection::Perspective;
            lens.fieldOfView = glm::radians(*shot_.horizontalFieldOfView);
            lens.horizontal = true;
        }
        return lens;
    }

    // Something to aim at and to clip by even in a scene that is empty, or a single point.
    static pack::Box withRoom(const pack::Box& box) {
        if (box.empty()) return {glm::vec3(-1), glm::vec3(1)};
        return box.low == box.high ? pack::Box{box.low - 1.0F, box.high + 1.0F} : box;
    }
    const pack::Box& bounds() {
        if (!bounds_) bounds_ = withRoom(sceneBounds_());
        return *bounds_;
    }
    pack::Box framed() { return shot_.framed ? withRoom(*shot_.framed) : bounds(); }

    // From the front, a little above and to the right, which shows three sides of a box.
    void frameEverything(View& view, const glm::vec2& halfWindow) {
        const glm::vec3& up = environment_.up;
        const glm::vec3 front = std::abs(up.z) < 0.5F ? glm::vec3(0, 0, 1) : glm::vec3(0, -1, 0);
        const glm::vec3 back = glm::normalize(front + 0.55F * glm::cross(up, front) + 0.45F * up);
        const pack::Box box = framed();
        view.rotation = lookRotation(-back, up);
        // A camera that goes round must leave room for the box at any angle.
        const float narrowestSine = std::sin(std::atan(std::min(halfWindow.x, halfWindow.y)));
        const float distance =
            shot_.orbit ? glm::length(box.halfSize()) / narrowestSine : distanceToSee(box, view.rotation, halfWindow);
        view.eye = box.centre() + back * distance;
    }

    void followShot(View& view) {
        if (!shot_.eye && !shot_.lookAt && !shot_.orbit) return;
        const glm::vec3 target = shot_.lookAt ? *shot_.lookAt : framed().centre();
        if (shot_.eye) view.eye = *shot_.eye;
        if (shot_.eye || shot_.lookAt) view.rotation = lookRotation(target - view.eye, environment_.up);
        if (shot_.orbit) {
            const glm::quat turn = glm::angleAxis(glm::radians(*shot_.orbit), unitOrZero(environment_.up));
            view.eye = target + turn * (view.eye - target);
            view.rotation = turn * view.rotation;
        }
    }

    void setClipPlanes(View& view, const pack::Camera& lens) {
        view.nearClip = lens.nearClip;
        view.farClip = lens.farClip;
        view.depthStep = kDepthStep;
        if (view.nearClip > 0 && view.farClip > view.nearClip) return;

        const pack::Box seen = transformed(bounds(), view.worldToView);
        view.fittedFarClip = !(view.farClip > std::max(view.nearClip, 0.0F));
        if (view.fittedFarClip) {
            const float least = std::max(2 * view.nearClip, glm::length(seen.halfSize()));
            view.farClip = std::max(-seen.low.z * (1 + kClipMargin), least);
        }
        if (view.nearClip > 0) return;
        const float nearest = -seen.high.z - view.farClip * kClipMargin;
        view.nearClip = std::max(std::min(nearest, view.farClip / 2), view.farClip * kLeastNearOverFar);
        // In perspective, a step of depth reaches the farther the nearer the near plane is.
        if (view.projection == pack::Projection::Perspective)
            view.depthStep *= view.nearClip / (view.farClip * kUsualNearOverFar);
    }

    const pack::Pack& pack_;
    const Shot& shot_;
    std::span<const pack::Transform> nodes_;
    const std::function<pack::Box()>& sceneBounds_;
    pack::Environment environment_;
    std::optional<pack::Box> bounds_;
};

}  // namespace

bool framesScene(const pack::Pack& pack, const Shot& shot) {
    return (pack.all<pack::Camera>().empty() && !shot.eye) || ((shot.eye || shot.orbit) && !shot.lookAt);
}

std::vector<View> viewsOf(const pack::Pack& pack, const Shot& shot, std::span<const pack::Transform> nodes,
                          const std::function<pack::Box()>& sceneBounds) {
    const pack::Viewport whole{.camera = shot.camera.empty() ? pack::kNone : cameraNamed(pack, shot.camera),
                               .background = pack::environmentOf(pack).background};
    std::span<const pack::Viewport> viewports = pack.all<pack::Viewport>();
    if (viewports.empty() || !shot.camera.empty() || shot.eye || shot.lookAt) viewports = {&whole, 1};

    CameraRig rig(pack, shot, nodes, sceneBounds);
    std::vector<View> views;
    for (pack::Viewport viewport : viewports) {
        viewport.background = shot.background.value_or(viewport.background);
        const PixelRectangle pixels = pixelsOf(viewport.rectangle, shot);
        if (pixels.width > 0 && pixels.height > 0) views.push_back(rig.look(viewport, pixels));
    }
    return views;
}

}  // namespace ogrecook::runtime
