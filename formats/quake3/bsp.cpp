#include "formats/quake3/bsp.h"

#include <algorithm>

namespace ogrecook::quake3 {

Name Name::from(std::string_view text) {
    Name name;
    text.copy(name.bytes.data(), name.bytes.size() - 1);
    return name;
}

std::string_view Name::text() const { return {bytes.begin(), std::find(bytes.begin(), bytes.end(), '\0')}; }

std::set<int32_t> Bsp::externalLightmaps() const {
    std::set<int32_t> numbers;
    for (const Surface& surface : surfaces) {
        if (surface.isDrawn() && surface.lightmap >= static_cast<int64_t>(lightmapCount()))
            numbers.insert(surface.lightmap);
    }
    return numbers;
}

}  // namespace ogrecook::quake3
