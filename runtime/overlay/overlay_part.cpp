#include "runtime/overlay/overlay_part.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "formats/pack/overlay.h"
#include "runtime/stage/primitives.h"

namespace ogrecook::runtime {
namespace {

// The overlay's scale, rotation and scroll, as a change of Space::Screen.
glm::mat4 screenTransformOf(const pack::Overlay& overlay) {
    const glm::mat4 toCentred = glm::scale(glm::translate(glm::mat4(1), {-1, 1, 0}), {2, -2, 1});
    const glm::mat4 change =
        matrixOf({glm::vec3(overlay.scroll, 0), glm::angleAxis(overlay.rotation, glm::vec3(0, 0, 1)),
                  glm::vec3(overlay.scale, 1)});
    return glm::inverse(toCentred) * change * toCentred;
}

template <typename Corner>
void setCorners(std::span<Corner> all, std::size_t quad, const std::array<Corner, kCornersPerQuad>& corners) {
    std::ranges::copy(corners, all.begin() + kCornersPerQuad * quad);
}

Geometry geometryOfQuads(std::span<const pack::OverlayQuad> quads, std::span<const glm::vec2> tiling, const View& view,
                         FrameMemory& memory) {
    const glm::vec3 size(view.pixels.width, view.pixels.height, 1);
    const auto positions = memory.allocate<glm::vec3>(kCornersPerQuad * quads.size());
    const auto colours = memory.allocate<pack::Rgba8>(positions.size());
    const auto indices = memory.allocate<std::uint32_t>(kQuadTriangles.size() * quads.size());
    for (std::size_t i = 0; i < quads.size(); ++i) {
        const pack::OverlayQuad& quad = quads[i];
        const float left = glm::dot(quad.left, size) / size.x;
        const float right = glm::dot(quad.right, size) / size.x;
        const float top = glm::dot(quad.top, size) / size.y;
        const float bottom = glm::dot(quad.bottom, size) / size.y;
        setCorners(positions, i, {{{left, top, 0}, {left, bottom, 0}, {right, top, 0}, {right, bottom, 0}}});
        setCorners(colours, i, {quad.topColour, quad.bottomColour, quad.topColour, quad.bottomColour});
        for (std::size_t at = 0; at < kQuadTriangles.size(); ++at)
            indices[kQuadTriangles.size() * i + at] = kCornersPerQuad * i + kQuadTriangles[at];
    }
    Geometry geometry;
    geometry.vertices.positions = positions;
    geometry.vertices.colours = colours;
    geometry.indices = indices;
    for (std::size_t set = 0; set < std::min<std::size_t>(tiling.size(), pack::kMaxCoordinateSets); ++set) {
        const auto coordinates = memory.allocate<glm::vec2>(positions.size());
        for (std::size_t i = 0; i < quads.size(); ++i) {
            const glm::vec4 box = quads[i].coordinates * glm::vec4(1, 1, tiling[set]);
            setCorners(coordinates, i, {{{box.x, box.y}, {box.x, box.w}, {box.z, box.y}, {box.z, box.w}}});
        }
        geometry.vertices.coordinates[set] = coordinates;
    }
    return geometry;
}

class OverlayPart : public Part {
public:
    explicit OverlayPart(const pack::Pack& pack) : pack_(pack) {}

    void addItems(const Moment& moment, const View& view, std::vector<Item>& items) override {
        if (!view.viewport.showsOverlays) return;
        for (const pack::Overlay& overlay : pack_.all<pack::Overlay>()) {
            for (const pack::OverlayModel& model : pack_[overlay.models]) addModel(model, view, items);
            for (const pack::OverlayBatch& batch : pack_[overlay.batches]) {
                Item& item = addItem(batch.material, items);
                item.geometry = geometryOfQuads(pack_[batch.quads], pack_[batch.tiling], view, *moment.memory);
                item.transform = screenTransformOf(overlay);
                item.space = Space::Screen;
                item.ignoresDepth = true;
            }
        }
    }

private:
    static Item& addItem(pack::Index material, std::vector<Item>& items) {
        Item& item = items.emplace_back();
        item.material = material;
        item.queue = pack::kOverlayQueue;
        item.keepsOrder = true;
        return item;
    }

    void addModel(const pack::OverlayModel& model, const View& view, std::vector<Item>& items) const {
        const auto& mesh = pack_.at<pack::Mesh>(model.mesh);
        const std::span<const pack::Index> materials = pack_[model.materials];
        const std::span<const pack::Submesh> submeshes = pack_[mesh.submeshes];
        for (std::size_t i = 0; i < submeshes.size(); ++i) {
            const bool overridden = i < materials.size() && materials[i] != pack::kNone;
            Item& item = addItem(overridden ? materials[i] : submeshes[i].material, items);
            item.geometry = geometryOf(pack_, submeshes[i]);
            item.transform = matrixOf(model.transform);
            item.space = Space::View;
            item.centre = view.eye + view.rotation * model.transform.position;
            item.radius = mesh.radius;
        }
    }

    const pack::Pack& pack_;
};

}  // namespace

std::unique_ptr<Part> makeOverlayPart(const pack::Pack& pack) {
    if (pack.all<pack::Overlay>().empty()) return nullptr;
    return std::make_unique<OverlayPart>(pack);
}

}  // namespace ogrecook::runtime
