#pragma once

#include "runtime/stage/part.h"
#include "runtime/stage/shot.h"

namespace ogrecook::runtime {

// Turns a pack, a camera and a time into a Frame: poses, culls, sorts and lights the scene.
class Stage {
public:
    // The pack must outlive the stage.
    Stage(const pack::Pack& pack, std::span<const PartMaker> makers);

    // The same shot always gives the same frame.
    Frame frame(const Shot& shot);

    // Around all there is to see at the shot's time, skies aside.
    pack::Box bounds(const Shot& shot);

private:
    const pack::Pack* pack_;
    std::vector<std::unique_ptr<Part>> parts_;
};

}  // namespace ogrecook::runtime
