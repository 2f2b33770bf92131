#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/pack/animation.h"
#include "formats/pack/pack.h"

namespace ogrecook::runtime {

// An entity whose mesh can move.
struct Actor {
    const pack::Rig* rig = nullptr;
    std::vector<pack::Playback> playbacks;
};

// Which clips play on which entities and nodes.
class Cast {
public:
    // `animation` is a list of clips, as in "Walk:0.5 Wave:0.5". Whatever has one of them plays those instead of what
    // the scene gave it. A name that nothing has is an error.
    Cast(const pack::Pack& pack, std::string_view animation);

    // By entity.
    [[nodiscard]] const std::map<pack::Index, Actor>& actors() const { return actors_; }

    // Changes the transforms, relative to their parents, of all nodes that move.
    void poseNodes(double time, std::span<pack::Transform> local) const;

    // Whether a clip or a bone moves the node or an ancestor.
    [[nodiscard]] bool moves(pack::Index node) const;
    // Leaves out the turning of nodes toward their targets.
    [[nodiscard]] pack::Transform worldTransform(pack::Index node, double time) const;

private:
    struct Mover {
        std::vector<pack::Playback> playbacks;
        std::optional<pack::Attachment> attachment;
    };

    void choose(std::string_view animation);
    [[nodiscard]] pack::Transform moved(const Mover& mover, pack::Transform local, double time) const;

    const pack::Pack* pack_;
    std::map<pack::Index, Actor> actors_;
    std::map<pack::Index, Mover> movers_;  // by node
};

}  // namespace ogrecook::runtime
