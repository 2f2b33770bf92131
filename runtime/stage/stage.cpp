#include "runtime/stage/stage.h"

#include <algorithm>
#include <tuple>

#include "formats/base/diagnostic.h"
#include "formats/base/parallel.h"
#include "runtime/stage/cameras.h"
#include "runtime/stage/entities.h"
#include "runtime/stage/frame_assembler.h"
#include "runtime/stage/nodes.h"

namespace ogrecook::runtime {
namespace {

using Parts = std::span<const std::unique_ptr<Part>>;

constexpr std::size_t kItemsPerTask = 16;
constexpr int kMaxMaterialLevels = 64;  // also ends a chain that loops

// The scene at one time, before any camera looks at it.
class PosedScene {
public:
    PosedScene(const pack::Pack& pack, Parts parts, const Shot& shot, FrameMemory& memory)
        : parts_(parts), moment_{shot.time, shot.animation, &memory} {
        std::vector<pack::Transform> local;
        for (const pack::Node& node : pack.all<pack::Node>()) local.push_back(node.local);
        for (const auto& part : parts) part->poseNodes(moment_, local);
        nodes_ = worldTransforms(pack, local);
        moment_.nodes = nodes_;
        entities_.emplace(pack, moment_, parts);
    }

    const Moment& moment() const { return moment_; }

    pack::Box bounds() const {
        pack::Box box = entities_->bounds();
        for (const auto& part : parts_) part->addBounds(moment_, box);
        return box;
    }

    std::vector<Item> itemsIn(const View& view) const {
        std::vector<Item> items;
        entities_->addItems(view, items);
        for (const auto& part : parts_) part->addItems(moment_, view, items);
        return items;
    }

private:
    Parts parts_;
    Moment moment_;
    std::vector<pack::Transform> nodes_;
    std::optional<Entities> entities_;
};

void chooseMaterialLevel(const pack::Pack& pack, const View& view, Item& item) {
    for (int level = 0; level < kMaxMaterialLevels; ++level) {
        const auto& material = pack.at<pack::Material>(item.material);
        if (material.coarser == pack::kNone || lodDistance(item, view) < material.coarserDistance) return;
        item.material = material.coarser;
    }
}

struct Rank {
    std::uint32_t queue = 0;
    float order = 0;
    float nearness = 0;
    pack::Index group = 0;
    std::size_t item = 0;

    bool operator<(const Rank& other) const {
        return std::tie(queue, order, nearness, group, item) <
               std::tie(other.queue, other.order, other.nearness, other.group, other.item);
    }
};

std::vector<Rank> drawingOrder(const pack::Pack& pack, const View& view, std::span<const Item> items) {
    std::vector<Rank> ranks;
    for (const Item& item : items) {
        Rank& rank = ranks.emplace_back(Rank{.queue = item.queue, .item = ranks.size()});
        if (item.keepsOrder) continue;
        const auto& material = pack.at<pack::Material>(item.material);
        const float distance = glm::distance(item.centre, view.eye);
        rank.order = material.order;
        rank.nearness = material.sortByDepth && distance > 0 ? -distance : 0;
        rank.group = item.groups && material.order == pack::kOpaqueOrder ? item.material : pack::kNone;
    }
    std::sort(ranks.begin(), ranks.end());
    return ranks;
}

void drawView(const pack::Pack& pack, const PosedScene& scene, const View& view, FrameAssembler& assembler) {
    std::vector<Item> items = scene.itemsIn(view);
    for (Item& item : items) chooseMaterialLevel(pack, view, item);

    const Surroundings surroundings{pack, scene.moment(), view, pack::environmentOf(pack),
                                    lightsIn(pack, view, scene.moment().nodes)};
    std::vector<std::vector<ShadedDraw>> draws(items.size());
    parallelRanges(items.size(), kItemsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) draws[index] = shade(items[index], surroundings);
    });
    for (const Rank& rank : drawingOrder(pack, view, items)) {
        for (const ShadedDraw& draw : draws[rank.item]) assembler.add(draw);
    }
}

}  // namespace

Stage::Stage(const pack::Pack& pack, std::span<const PartMaker> makers) : pack_(&pack) {
    for (const PartMaker make : makers) {
        if (std::unique_ptr<Part> part = make(pack)) parts_.push_back(std::move(part));
    }
}

Frame Stage::frame(const Shot& shot) {
    if (std::min(shot.width, shot.height) == 0 || std::max(shot.width, shot.height) > kMaxPictureSide)
        failUsage(fmt::format("a picture's sides run from 1 to {} pixels", kMaxPictureSide));
    Frame frame{.pack = pack_,
                .width = shot.width,
                .height = shot.height,
                .background = {shot.background.value_or(pack::environmentOf(*pack_).background), 1},
                .memory = std::make_unique<FrameMemory>()};
    const PosedScene scene(*pack_, parts_, shot, *frame.memory);
    FrameAssembler assembler(frame);
    for (const View& view : viewsOf(*pack_, shot, scene.moment().nodes, [&] { return scene.bounds(); })) {
        const glm::vec4 background(view.viewport.background, 1);
        const bool first = frame.viewports.empty();
        const bool alreadyClear = first && background == frame.background;
        frame.viewports.push_back({view.pixels, !first, view.viewport.clears && !alreadyClear, background});
        drawView(*pack_, scene, view, assembler);
    }
    return frame;
}

pack::Box Stage::bounds(const Shot& shot) {
    FrameMemory memory;
    return PosedScene(*pack_, parts_, shot, memory).bounds();
}

}  // namespace ogrecook::runtime
