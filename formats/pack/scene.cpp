#include "formats/pack/scene.h"

#include "formats/pack/pack.h"

namespace ogrecook::pack {

Environment environmentOf(const Pack& pack) {
    const std::span<const Environment> found = pack.all<Environment>();
    return found.empty() ? Environment{} : found.front();
}

}  // namespace ogrecook::pack
