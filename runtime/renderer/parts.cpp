#include "runtime/renderer/renderer.h"

namespace ogrecook::runtime {

Stage stagePack(const pack::Pack& pack) {
    const std::vector<PartMaker> makers{
        // Things that move.

        // Worlds.

        // Things in front of the scene.
    };
    return {pack, makers};
}

}  // namespace ogrecook::runtime
