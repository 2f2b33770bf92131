#include "runtime/living/parts.h"
#include "runtime/overlay/overlay_part.h"
#include "runtime/renderer/renderer.h"
#include "runtime/worlds/parts.h"

namespace ogrecook::runtime {

Stage stagePack(const pack::Pack& pack) {
    const std::vector<PartMaker> makers{
        // Things that move.
        makeAnimationPart,
        makeParticlePart,

        // Worlds.
        makeMapPart,
        makeTerrainPart,

        // Things in front of the scene.
        makeOverlayPart,
    };
    return {pack, makers};
}

}  // namespace ogrecook::runtime
