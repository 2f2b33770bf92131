#pragma once

#include "converters/quake3/map_images.h"
#include "formats/quake3/bsp.h"

namespace ogrecook::quake3 {

// Where a surface's lightmap is. Its coordinates become offset + scale * uv.
struct LightmapPlace {
    pack::Index texture = pack::kNone;
    Vec2 offset{0};
    Vec2 scale{1};
};

// The lightmaps that surfaces name and that the map keeps beside it, as maps/NAME/lm_0000.tga, by number. If any are
// missing, that is one warning, ref/missing-lightmap.
std::map<int32_t, Resource> findExternalLightmaps(const Bsp& map, std::string_view file, const GameFiles& files,
                                                  Diagnostics& diagnostics);

// Gathers a map's own lightmaps into atlases, so that surfaces of one shader make one batch. Each is framed by a copy
// of its outermost texels, so that filtering gives what it would give on a clamped texture of its own.
class Lightmaps {
public:
    static constexpr uint32_t kAtlasColumns = 15;

    Lightmaps(const Bsp& map, std::string_view file, uint32_t shift, PackBuilder& builder, MapImages& images)
        : map_(map),
          shift_(shift),
          builder_(builder),
          images_(images),
          externals_(findExternalLightmaps(map, file, images.files(), builder.diagnostics)) {}

    // No texture, if the surface has no lightmap or it cannot be found. With `keepCoordinates`, or if the surface
    // reaches beyond its lightmap, the lightmap gets a texture to itself.
    LightmapPlace placeOf(const Surface& surface, bool keepCoordinates);

private:
    // The lump's lightmaps from `first` on, as one image.
    struct Sheet {
        uint32_t first = 0;
        uint32_t count = 1;
        uint32_t frame = 0;  // texels around each

        uint32_t pitch() const { return kLightmapSide + 2 * frame; }
        uint32_t columns() const { return std::min(count, kAtlasColumns); }
        uint32_t rows() const { return (count + kAtlasColumns - 1) / kAtlasColumns; }
        auto operator<=>(const Sheet&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
    };

    Image paint(const Sheet& sheet) const;
    LightmapPlace placeIn(const Sheet& sheet, uint32_t number);

    const Bsp& map_;
    uint32_t shift_;
    PackBuilder& builder_;
    MapImages& images_;
    std::map<Sheet, pack::Index> sheets_;
    std::map<int32_t, Resource> externals_;
};

}  // namespace ogrecook::quake3
